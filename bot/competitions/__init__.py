"""What is made of many tables: tournaments, the daily, ratings and leaderboards."""
