"""What the bot posts unasked: what each post says, and sending each once."""
