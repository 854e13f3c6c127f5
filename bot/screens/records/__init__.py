"""Looking back: past matches, reviews, records and leaderboards."""
