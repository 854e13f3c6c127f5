"""Looking back: past matches, reviews, and mistakes as puzzles."""
