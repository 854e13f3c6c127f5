from cogs.support.request import Request

Ask = Request  # what TypedMoves.make takes, under its name in release 1.0
