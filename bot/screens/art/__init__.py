"""The artwork that all pictures share. Its font has only Latin letters."""
