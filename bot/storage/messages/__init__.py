"""What delivery has to remember of the messages that it has sent."""
