"""Keeps what Discord shows in step with the tables.

`live` knows what each message should show, and nothing of discord.py. `transport` gets a message
to Discord, and knows nothing of tables. The rest of the bot speaks to the `courier`.
"""
