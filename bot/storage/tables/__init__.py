"""Tables: saving a change, loading a log, and their deadlines."""
