"""A person's record."""

from collections.abc import Sequence

from bot.competitions.progress import PersonalRecord
from bot.competitions.ratings import SETTLED_AFTER_MATCHES, SETTLED_AFTER_OPPONENTS
from bot.competitions.seasons import Title
from bot.competitions.standings import HeadToHead, Stats
from bot.games.registry import GAMES
from bot.screens.daily.record import summary
from bot.screens.game import title_of
from bot.screens.kit.names import alone, told_apart
from bot.screens.kit.times import month_name
from bot.screens.language import _, all_of, ngettext
from bot.screens.screen import Private, Verb, action, member_menu, rows_of
from bot.screens.standings import boards, progress
from bot.screens.table.wording.daily import my_dailies
from bot.screens.text import aside, dotted, lines, literal, paragraphs
from bot.tables.roster import Person

_MOST_SEASONS_NAMED = 6


def stats(record: PersonalRecord, reader: Person) -> Private:
    """Show a person's record, with how its `reader` has fared against them in each game."""
    person, own = record.whose, record.progress
    name, dailies = alone(person), summary(record.attempts, record.today)
    plain = person.handle == person.name or name != person.name
    whose = dotted(f"**{literal(name)}**", "" if plain else literal(f"@{person.handle}"))
    alone_too = progress.summary(own) if own else ""
    buttons = [
        *(progress.buttons(own) if own else ()),
        *([my_dailies()] if own and dailies else []),
    ]
    if record.here is None:
        nothing = _("You haven't finished a solo match or a daily yet.")
        elsewhere = aside(_("In a server, `/stats` has your matches there too."))
        text, rows = (
            paragraphs(paragraphs(alone_too, dailies) or nothing, elsewhere),
            rows_of(*buttons),
        )
    else:
        # Discord will not name them again at the tap. Two names of 32 characters just fit.
        share = action(Verb.SHARE_STATS, person.id, person.handle[:32], person.name[:32])
        others = member_menu(_("See someone else's"), action(Verb.STATS))
        text = paragraphs(whose, _in_this_server(record, reader), alone_too, dailies)
        rows = others, *rows_of(*buttons, boards.share(share), width=3)
    return Private(
        text,
        title=_("My record") if record.here is None else _("Record in this server"),
        picture=progress.chart(own) if own else None,
        rows=rows,
    )


def _in_this_server(record: PersonalRecord, reader: Person) -> str:
    if not record.here:
        return (
            "" if record.progress and record.progress.solo else _("No finished matches here yet.")
        )
    person, against = record.whose, record.against
    played = (
        lines(
            _record(each, [title for title in record.titles if title.game == each.game]),
            _head_to_head(reader, person, against.get(each.game)),
        )
        for each in record.here
    )
    return paragraphs(
        *played, "" if record.progress or against else aside(_never_met(reader, person))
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


def _record(record: Stats, seasons: Sequence[Title]) -> str:
    matches = ngettext("{count} match", "{count} matches", record.matches)
    titles = ngettext("🏆 {count} tournament title", "🏆 {count} tournament titles", record.titles)
    average = _("Average deal score: {points}")
    rating = _("Rating: {rating}")
    return lines(
        f"**{title_of(GAMES[record.game])}**",
        dotted(matches.format(count=record.matches), boards.score(record.wins)),
        titles.format(count=record.titles) if record.titles else "",
        _seasons_won(seasons),
        average.format(points=f"{record.points / record.deals:.1f}") if record.deals else "",
        rating.format(rating=boards.score(record.rating)) if record.rating else _("Not rated yet"),
        aside(
            _(
                "A rating is provisional until {count} rated matches and {opponents} opponents."
            ).format(count=SETTLED_AFTER_MATCHES, opponents=SETTLED_AFTER_OPPONENTS)
        )
        if record.rating and record.rating.provisional
        else "",
    )


def _seasons_won(titles: Sequence[Title]) -> str:
    months = [month_name(title.month) for title in titles[:_MOST_SEASONS_NAMED]]
    if rest := len(titles[_MOST_SEASONS_NAMED:]):
        months.append(_("{count} more").format(count=rest))
    return _("👑 Season champion: {months}").format(months=all_of(months)) if months else ""
