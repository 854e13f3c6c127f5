"""The part of /stats that is for its owner: their solo record, and their accuracy's trend."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from bot.competitions.progress import Graded, Progress, SoloRecord
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.screens.art.chart import draw_trends
from bot.screens.game import screens_of, title_of
from bot.screens.kit.buttons import play_solo
from bot.screens.language import _, all_of, ngettext
from bot.screens.screen import Button, Picture, Style
from bot.screens.table import grades
from bot.screens.table.terms import LEVEL_NAMES
from bot.screens.text import dotted, lines, paragraphs, under

_LATELY = 5


def summary(progress: Progress) -> str:
    solo = sorted(
        (each for each in progress.solo if each.game in GAMES),
        key=lambda each: ([*GAMES].index(each.game), [*Level].index(each.level)),
    )
    trends = [_trend(game, trend) for game, trend in progress.trends.items()]
    left = ngettext(
        "{count} mistake to practise", "{count} mistakes to practise", progress.to_practise
    )
    return paragraphs(
        lines(_("**Solo**, wherever you played"), *map(_solo, solo)) if solo else "",
        lines(
            _("**Accuracy**, wherever you played") if trends else "",
            *trends,
            left.format(count=progress.to_practise) if progress.to_practise else "",
        ),
    )


def buttons(progress: Progress) -> list[Button]:
    solo = play_solo(Style.SUCCESS)
    return [grades.practise(Style.PRIMARY), solo] if progress.to_practise else [solo]


def chart(progress: Progress) -> Picture | None:
    trends = progress.trends
    if not any(trend[1:] for trend in trends.values()):
        return None
    percents = {
        game: [(grades.percent(each.accuracy), each.hinted) for each in trends[game]]
        for game in trends
    }
    listed = (
        f"{_title(game)} {', '.join(f'{value}%' for value, _hinted in line)}"
        for game, line in percents.items()
    )
    hinted = any(each.hinted for trend in trends.values() for each in trend)
    key = _("Accuracy in each match, with the latest on the right.")
    ring = _("A ring is a match with hints.")
    return Picture(
        f"{key} {all_of(listed)}",
        partial(draw_trends, {screens_of(GAMES[game]).title: percents[game] for game in percents}),
        caption=f"{key} {ring}" if hinted else key,
        slow=True,
    )


def _solo(record: SoloRecord) -> str:
    won = _("won **{wins}** of {count}")
    hinted = _("💡 {count} with hints").format(count=record.wins_with_hints)
    return dotted(
        _title(record.game),
        _(LEVEL_NAMES[record.level]),
        won.format(wins=record.wins, count=record.matches),
        hinted if record.wins_with_hints else "",
    )


def _trend(game: str, trend: Sequence[Graded]) -> str:
    latest = _("last match **{percent}%**").format(percent=grades.percent(trend[-1].accuracy))
    line = dotted(_title(game), latest, _("💡 with hints") if trend[-1].hinted else "")
    if not trend[_LATELY:]:
        return line
    lately, before = (
        grades.percent(fmean(each.accuracy for each in part))
        for part in (trend[-_LATELY:], trend[:-_LATELY])
    )
    means = _("{lately}% over the last five, {before}% before")
    return lines(line, under(means.format(lately=lately, before=before)))


def _title(game: str) -> str:
    return title_of(GAMES[game])
