"""What is kept about a person: their profile, their names, and erasing both."""
