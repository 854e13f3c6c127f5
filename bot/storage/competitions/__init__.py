"""Tournaments, each date's daily, and voiding."""
