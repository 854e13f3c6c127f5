"""The setup that a new table starts from."""

from collections.abc import Mapping
from functools import partial

from bot.games.game import AnyGame
from bot.games.options import Value
from bot.storage.servers import TABLE
from bot.tables.options import TableRules
from bot.tables.setup import Setup, Stakes
from cogs.support.request import Request


async def setup_here(
    request: Request, game: AnyGame, asked: Mapping[str, Value], *, practice: bool = False
) -> Setup:
    """Under this server's house rules, and what was `asked`. A DM has the standard ones."""
    house_rules = partial(request.services.servers.house_rules, request.guild)
    rules = (await house_rules(game.name, game.rules)).but(asked)
    setup = Setup(request.place, game, rules, stakes=Stakes(practice=practice), asked=asked)
    return setup.with_table_rules(await house_rules(TABLE, TableRules))


async def setup_asked(
    request: Request, game: AnyGame, asked: Mapping[str, Value], given: Mapping[str, Value]
) -> Setup:
    """With the `practice`, `clock`, `hints` and `rated` that are among the options `given`."""
    setup = await setup_here(request, game, asked, practice=bool(given.get("practice")))
    setup = setup.with_clock(setup.table_rules.but({"clock": given.get("clock")}).clock)
    return setup.with_hints(bool(given.get("hints"))).with_rating(bool(given.get("rated", True)))
