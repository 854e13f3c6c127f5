"""What a server's managers set for new tables."""

from collections.abc import Callable, Mapping

from pydantic import ValidationError

from bot.app.access import UseCases, require_manager, require_server, unasked
from bot.app.actor import Actor
from bot.games.options import Option, Options, Value, options_of
from bot.games.registry import GAMES
from bot.tables.options import TABLE, TableRules
from bot.tables.refusals import Denied, Why

RulesBySubject = dict[str, Options]
"""By the name of a game, or `TABLE`."""

_MODELS: dict[str, type[Options]] = {name: game.rules for name, game in GAMES.items()}
_MODELS[TABLE] = TableRules


class HouseRules(UseCases):
    """A server's house rules. Where a subject is named by `only`, "" means all of them."""

    async def of_games(self, actor: Actor) -> RulesBySubject:
        """Return each game's rules for a new table where the actor is. Anyone may ask."""
        house_rules = self._stored.servers.house_rules
        return {name: await house_rules(actor.server, name, _MODELS[name]) for name in GAMES}

    async def of_tables(self, actor: Actor) -> TableRules:
        """Return the rules that all new tables share there. Anyone may ask."""
        return await self._stored.servers.house_rules(actor.server, TABLE, TableRules)

    async def for_the_menu(self, actor: Actor) -> TableRules:
        """Return the rules under which the welcome is posted again, if the actor may post it."""
        require_server(actor)
        if not (actor.person.moderator or actor.manages(actor.server)):
            raise Denied(Why.MODERATORS_OR_MANAGERS)
        return await self.of_tables(actor)

    async def to_manage(self, actor: Actor, only: str = "") -> RulesBySubject:
        require_manager(actor)
        house_rules = self._stored.servers.house_rules
        return {name: await house_rules(actor.server, name, _MODELS[name]) for name in _named(only)}

    async def change(self, actor: Actor, subject: str, given: Mapping[str, Value]) -> Options:
        """Set some rules and leave the others. Returns a model with just those set."""
        require_manager(actor)
        try:
            changes = _model(subject).model_validate(given)
        except ValidationError as error:
            # A front end knows a number's bounds, but not of a gap above the one for off.
            option = option_named(subject, str(error.errors()[0]["loc"][0]))
            if option.span and option.default not in option.span:
                least, most = option.span[0], option.span[-1]
                raise Denied(Why.OUT_OF_SPAN, rule=option.name, least=least, most=most) from None
            raise Denied(Why.RULE_GONE) from None
        await self._stored.servers.set_house_rules(actor.server, subject, changes)
        actor.observer.committed()
        return changes

    async def pick(self, actor: Actor, subject: str, rule: str, written: str) -> Options:
        """Set one rule to a value that is given as text."""
        return await self.change(actor, subject, {rule: read_option(subject, rule, written)})

    async def apply_preset(self, actor: Actor, subject: str, preset: str) -> Options:
        presets = GAMES[subject].presets if subject in GAMES else {}
        if preset not in presets:
            raise Denied(Why.RULE_GONE)
        return await self.change(actor, subject, _model(subject).with_implied(presets[preset]))

    async def reset(
        self, actor: Actor, only: str = "", confirm: Callable[[RulesBySubject], None] = unasked
    ) -> None:
        """Go back to the standard rules. `confirm` sees those that would be lost."""
        confirm(await self.to_manage(actor, only))
        await self._stored.servers.reset_house_rules(actor.server, _named(only))
        actor.observer.committed()


def option_named(subject: str, name: str) -> Option:
    for option in options_of(_model(subject)):
        if option.name == name:
            return option
    raise Denied(Why.RULE_GONE)


def read_option(subject: str, name: str, written: str) -> Value:
    try:
        return option_named(subject, name).read(written)
    except ValidationError:
        raise Denied(Why.RULE_GONE) from None


def _model(subject: str) -> type[Options]:
    if subject not in _MODELS:
        raise Denied(Why.RULE_GONE)
    return _MODELS[subject]


def _named(only: str) -> list[str]:
    if only and only not in _MODELS:
        raise Denied(Why.RULE_GONE)
    return [only] if only else list(_MODELS)
