"""How a tournament ended."""

from bot.competitions.tournaments.points import deciding_play_off, standings
from bot.competitions.tournaments.tournament import Finish, Tournament
from bot.screens.language import N_, _, all_of, ngettext
from bot.screens.screen import Public, Tone, rows_of
from bot.screens.table.ending import void
from bot.screens.table.wording import fixtures
from bot.screens.text import lines, paragraphs
from bot.screens.tournament import words
from bot.screens.tournament.standings import download_button, leaders

_WHY_EARLY = {
    Finish.SHORT: N_("Only one player was left, so it ended early."),
    Finish.DESERTED: N_("Everyone has left, so there is no title."),
    Finish.ENDED: N_("It was ended early, so there is no title."),
    Finish.LAPSED: N_("It waited too long to be started, so there is no title."),
    Finish.GONE: N_("Its channel is gone, so there is no title."),
}


def podium(tournament: Tournament) -> Public:
    scored, found = tournament.scored_rounds, standings(tournament)
    buttons = [fixtures.standings_button(tournament.id)] if scored else []
    again = _("`/tournament new` opens another.")
    return Public(
        title=words.title(tournament),
        text=paragraphs(
            verdict(tournament),
            leaders(tournament, found) if scored else "",
            again,
        ),
        footer=ngettext("{count} round", "{count} rounds", len(scored)).format(count=len(scored))
        if scored
        else "",
        tone=Tone.YOUR_TURN if tournament.has_title else Tone.QUIET,
        rows=rows_of(*buttons, *download_button(tournament)),
    )


def verdict(tournament: Tournament) -> str:
    if tournament.void:
        return void()
    why = _WHY_EARLY.get(tournament.ending or Finish.PLAYED)
    return lines(_champions(tournament), _(why) if why else "")


def _champions(tournament: Tournament) -> str:
    names = [f"**{words.who(tournament, each)}**" for each in tournament.entrants if each.champion]
    if not names:
        return (
            _why_no_title(tournament) if tournament.ending in (Finish.PLAYED, Finish.SHORT) else ""
        )
    line = ngettext("🏆 {names} takes the title!", "🏆 {names} share the title!", len(names))
    play_off = _("The lead was tied, so it went to a play-off.")
    return lines(
        line.format(names=all_of(names)), play_off if deciding_play_off(tournament) else ""
    )


def _why_no_title(tournament: Tournament) -> str:
    if deciding_play_off(tournament):
        return _("Nobody stayed for the play-off, so there is no title.")
    return _("Too few played for the title, so there is none.")
