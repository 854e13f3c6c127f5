"""The artwork that all pictures share. It holds no words, so it serves every language."""
