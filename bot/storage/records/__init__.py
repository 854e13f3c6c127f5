"""What finished play counts for: results, ratings, boards and voids."""
