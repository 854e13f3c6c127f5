"""What is made of many tables: tournaments here, and the daily in its own package.

A `Tournament` is a value and `steps` are pure. The `Club` is the one way in which a tournament
changes, and the `Director` takes the steps that nobody asks for.
"""
