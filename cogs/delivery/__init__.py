"""Keeps what Discord shows in step with the tables.

`live` knows what each message should show, and nothing of discord.py. `transport` gets a message
to Discord, whatever it shows. The `sync` and the `herald` hold the live messages.
"""
