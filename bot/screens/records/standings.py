"""A person's record, the leaderboards, and sharing them in a channel."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.competitions.ratings import SETTLED_AFTER_MATCHES, SETTLED_AFTER_OPPONENTS, Rating
from bot.competitions.standings import HeadToHead, Ranking, Standing, Stats
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.game import screens_of
from bot.screens.kit.names import alone, told_apart
from bot.screens.kit.paging import page_buttons, ranks, window
from bot.screens.language import N_, _, ngettext
from bot.screens.screen import Button, Private, Public, Style, Verb, action, member_menu, rows_of
from bot.screens.table.wording.daily import my_dailies
from bot.screens.text import aside, dotted, lines, literal, paragraphs
from bot.tables.roster import Person

_TITLES = {
    Ranking.RATING: N_("Ratings"),
    Ranking.TONIGHT: N_("Wins tonight"),
    Ranking.MONTH: N_("Wins this month"),
}
_NOTES = {
    Ranking.RATING: N_("Only matches between people, with no hints, can be rated."),
    Ranking.TONIGHT: N_("In matches between people, over the last twelve hours."),
    Ranking.MONTH: N_("In matches between people. The month is counted in UTC."),
}


def stats(
    person: Person,
    records: Sequence[Stats],
    dailies: str,
    reader: Person,
    against: Mapping[str, HeadToHead],
) -> Private:
    """Show a person's record, with how its `reader` has fared `against` them in each game."""
    name, own = alone(person), person.id == reader.id
    plain = person.handle == person.name or name != person.name
    whose = dotted(f"**{literal(name)}**", "" if plain else literal(f"@{person.handle}"))
    played = [
        lines(_record(record), _head_to_head(reader, person, against.get(record.game)))
        for record in records
    ] or [_("No finished matches here yet.")]
    never_met = "" if own or against or not records else aside(_never_met(reader, person))
    # Discord will not name them again at the tap. Two names of 32 characters just fit an action.
    share = action(Verb.SHARE_STATS, person.id, person.handle[:32], person.name[:32])
    return Private(
        paragraphs(whose, *played, never_met, dailies),
        title=_("Record in this server"),
        rows=(
            member_menu(_("See someone else's"), action(Verb.STATS)),
            (_share(share), *([my_dailies()] if own and dailies else [])),
        ),
    )


def _both(reader: Person, person: Person) -> dict[str, str]:
    """Name both, as whoever it is shared with is neither of them."""
    pair = reader.as_player(), person.as_player()
    return dict(zip(("one", "other"), (literal(told_apart(p, pair)) for p in pair), strict=True))


def _never_met(reader: Person, person: Person) -> str:
    return _("{one} and {other} have yet to finish a match together.").format(
        **_both(reader, person)
    )


def _head_to_head(reader: Person, person: Person, score: HeadToHead | None) -> str:
    if score is None:
        return ""
    line = _("Who finished ahead: {one} **{ahead}**, {other} **{behind}**")
    level = _("level **{count}**").format(count=score.level) if score.level else ""
    return dotted(line.format(**_both(reader, person), **score._asdict()), level)


def leaderboard(
    game: AnyGame, ranking: Ranking, page: int, found: Sequence[Standing[Rating | int]]
) -> Private:
    others = (
        Button(_(title), action(Verb.LEADERBOARD, game.name, other, 0), Style.PRIMARY)
        for other, title in _TITLES.items()
        if other is not ranking
    )
    other_games = (
        Button(_(screens_of(other).title), action(Verb.LEADERBOARD, other.name, ranking, 0))
        for other in GAMES.values()
        if other is not game
    )
    pages = page_buttons(
        action(Verb.LEADERBOARD, game.name, ranking), page, more=len(found) > window(page).stop
    )
    share = action(Verb.SHARE_BOARD, game.name, ranking, page)
    return Private(
        title=dotted(_(screens_of(game).title), _(_TITLES[ranking])),
        text=paragraphs(ranks(found, page, _score), aside(_(_NOTES[ranking]))),
        rows=(*pages, *rows_of(*others, *other_games), (_share(share),)),
    )


def public(screen: Private) -> Public:
    """Make a record or a leaderboard public. It is not for any screen that can hold a card."""
    return Public(screen.text, screen.title)


def _share(sharing: str) -> Button:
    return Button(_("Share"), sharing)


def _record(record: Stats) -> str:
    matches = ngettext("{count} match", "{count} matches", record.matches)
    titles = ngettext("🏆 {count} tournament title", "🏆 {count} tournament titles", record.titles)
    average = _("Average deal score: {points}")
    rating = _("Rating: {rating}")
    return lines(
        f"**{_(screens_of(GAMES[record.game]).title)}**",
        dotted(matches.format(count=record.matches), _score(record.wins)),
        titles.format(count=record.titles) if record.titles else "",
        average.format(points=f"{record.points / record.deals:.1f}") if record.deals else "",
        rating.format(rating=_score(record.rating)) if record.rating else _("Not rated yet"),
        aside(
            _(
                "A rating is provisional until {count} rated matches and {opponents} opponents."
            ).format(count=SETTLED_AFTER_MATCHES, opponents=SETTLED_AFTER_OPPONENTS)
        )
        if record.rating and record.rating.provisional
        else "",
    )


def _score(score: Rating | int) -> str:
    if isinstance(score, int):
        return ngettext("{count} win", "{count} wins", score).format(count=score)
    if score.provisional:
        return _("**{points}** (provisional)").format(points=score.points)
    return f"**{score.points}**"


def credited(screen: Public, by: Person) -> Public:
    credit = _("Shared by **{name}**").format(name=literal(alone(by)))
    return replace(screen, text=paragraphs(screen.text, credit))


def may_not_share() -> Private:
    return Private(_("You can't send messages here, so I can't share this for you."))


def only_in_private() -> Private:
    return Private(
        _("This server keeps the answers of your own apps private, so I can't share this here.")
    )


def already_shared() -> Private:
    return Private(_("You have just shared that."))


def too_late_to_share() -> Private:
    return Private(_("That took me too long. Tap **Share** again."))
