"""One request's way in and out: who asks, routing taps, answering, and errors."""
