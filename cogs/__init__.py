"""The Discord side: each feature reads a request, calls `bot.app`, and shows a screen."""

FEATURES = (
    *("welcome", "opening", "lobby", "seats", "calls", "tournaments", "solo", "daily"),
    *("table", "hand", "moves", "coach", "puzzles", "help", "records", "stats", "leaderboards"),
    *("house_rules", "server", "referee", "people", "browser", "events"),
)
