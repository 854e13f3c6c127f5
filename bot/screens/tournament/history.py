"""A server's past tournaments."""

from collections.abc import Sequence

from bot.competitions.tournaments.tournament import Tournament
from bot.screens.kit.paging import page_buttons, window
from bot.screens.language import _, ngettext
from bot.screens.screen import Button, Choice, Menu, Private, Verb, action
from bot.screens.table.wording.fixtures import tournament_name
from bot.screens.text import date_and_time, dotted, lines, under
from bot.screens.tournament import message, words


def recent(page: int, found: Sequence[Tournament], *, more: bool) -> Private:
    numbered = list(enumerate(found, window(page).start + 1))
    matches = (Button(_("All matches"), action(Verb.HISTORY)),)
    if not numbered:
        return Private(
            _("No tournament has finished in the channels that you can see."), rows=(matches,)
        )
    choices = tuple(
        Choice(
            f"{number} · {each.plan.name or tournament_name(each.setup.game)}",
            str(each.id),
            size(each),
        )
        for number, each in numbered
    )
    return Private(
        lines(*(f"`{number}` {entry(each)}" for number, each in numbered)),
        title=_("Tournaments"),
        rows=(
            Menu(_("Open a tournament"), action(Verb.STANDINGS), choices),
            *page_buttons(action(Verb.TOURNAMENTS), page, more=more),
            matches,
        ),
    )


def entry(tournament: Tournament) -> str:
    ended_at = date_and_time(tournament.active_at)
    return lines(
        dotted(words.name(tournament), size(tournament), ended_at),
        under(message.verdict(tournament).partition("\n")[0]),
    )


def size(tournament: Tournament) -> str:
    count = len(tournament.field)
    return ngettext("{count} player", "{count} players", count).format(count=count)
