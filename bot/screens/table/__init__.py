"""A table as everyone sees it: the lobby, the deal in play, results and the ending."""
