"""A table's life in any game: the lobby, the seats, the clocks and the one way to change them.

`lobby`, `seats` and `play` are pure steps from one `Table` to the next. `service` commits a step.
"""
