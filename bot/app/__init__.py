"""What a person can do, and whether they may. Every front end goes through here.

A use case takes an `Actor` and ids, and trusts nothing else: not that a button was offered, nor
that an argument is in range. It raises a `Refusal`, or returns views and never a `Table`.
"""
