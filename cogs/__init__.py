"""The Discord side. Each feature is an extension, and what they share is in `support`."""

FEATURES = (
    "lobby",
    "seats",
    "rematch",
    "solo",
    "my_tables",
    "table",
    "hand",
    "moves",
    "scores",
    "rules",
    "help",
    "coach",
    "standings",
    "history",
    "house_rules",
    "preferences",
    "privacy",
    "connection",
    "channels",
    "removals",
)
