from cogs.games.table_commands import TableCommands as TableCommands  # its released name
