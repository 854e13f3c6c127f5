"""A server's own time: its zone, its mornings and months, and times as people type them."""
