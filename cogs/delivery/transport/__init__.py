"""Getting a message to Discord: within its limits, and through its faults."""
