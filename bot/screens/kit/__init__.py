"""The parts that screens are made of: buttons, names, times, pages and confirmations."""
