"""Keeps what Discord shows in step with tables and tournaments.

`live` knows what each message should show, and nothing of discord.py. `transport` gets a message
to Discord, whatever it shows. `sync` holds the live messages, and `catch_up` finds stale ones.
"""
