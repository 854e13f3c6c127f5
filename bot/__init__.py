"""Satti, a card table for Discord.

This is an application. Its public surface is the slash commands, the `satti` command line, the
settings, the database and the match record. Every module in `bot` and `cogs` is private.
"""

__version__ = "1.0.0"
