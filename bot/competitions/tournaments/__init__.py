"""Tournaments: a `Tournament` is a value, and `steps` are pure.

The service commits a step, and the runner takes the steps that nobody asks for.
"""
