"""The parts that screens are made of: text, cards, names, pages and confirmations."""
