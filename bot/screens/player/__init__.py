"""A table as one player sees it: their panel, their menus and their questions."""
