"""Each game's own commands, in an extension named after the game."""
