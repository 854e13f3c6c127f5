"""Satti, a card table for Discord.

This is an application. Its public surface is the slash commands, the `satti` command line, the
settings, the database, the match record and the few names that docs/architecture.md lists.
"""

__version__ = "1.2.0"
