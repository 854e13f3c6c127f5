"""/tournament: its commands, and what entrants and organisers can do."""
