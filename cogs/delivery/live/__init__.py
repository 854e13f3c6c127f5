"""What each message should show.

Nothing here is told what to send. Each `LiveMessage` compares what it last showed with the newest
state, so a burst of moves becomes one edit, and a failed edit or a restart heals by itself.
"""
