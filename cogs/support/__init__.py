"""What the features share: answering, finding a table, routing taps, and errors."""
