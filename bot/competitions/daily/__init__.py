"""The daily: one private match a day, with the same cards for everybody."""
