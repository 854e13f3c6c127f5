"""Each game's own commands, in an extension named after it, and those that every game has."""
