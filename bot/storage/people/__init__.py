"""What is kept about a person: their profile, names and sessions, and erasing those."""
