"""The Discord side: commands, taps and the delivery of screens."""
