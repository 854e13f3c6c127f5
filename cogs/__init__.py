"""The Discord side: each feature reads a request, calls `bot.app`, and shows a screen."""

FEATURES = (
    *("welcome", "opening", "lobby", "seats", "calls", "tournaments", "solo", "daily"),
    *("table", "hand", "moves", "coach", "help", "records", "standings"),
    *("house_rules", "referee", "people", "events"),
)
