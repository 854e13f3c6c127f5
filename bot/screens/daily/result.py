"""How a daily went: for its player, with the server's board, and in a few lines to share."""

from bot.competitions.daily.attempts import Outcome, streak
from bot.competitions.daily.deals import DAY, board_closes, start_of
from bot.competitions.standings import ranked
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.kit.paging import page_buttons, ranks, window
from bot.screens.language import _, ngettext
from bot.screens.screen import Button, Private, Public, Style, Tone, Verb, action, rows_of
from bot.screens.table import grades, results
from bot.screens.table.wording import daily as words
from bot.screens.text import aside, date_and_time, dotted, lines, paragraphs
from bot.tables.ending import Ending
from bot.tables.views import TableView

_ABOVE, _LEVEL, _BELOW = "🟩🟨🟥"


def result(outcome: Outcome, page: int = 0, news: str = "") -> Private:
    """Show a player how their daily went. `news` is the move that has just ended it."""
    table, board, par = outcome.table, outcome.board or (), outcome.par
    pages = page_buttons(
        action(Verb.DAILY_RESULT, table.id), page, more=len(board) > window(page).stop
    )
    matched = outcome.finished and par is not None and outcome.lead(table.scores) >= par
    return Private(
        title=words.title(table.setup.game, outcome.day),
        text=paragraphs(
            news,
            _score(outcome) if outcome.finished else _no_score(table),
            grades.accuracy(outcome.grade),
            _board(outcome, page),
            lines(_streak(outcome), _next(outcome)),
        ),
        tone=Tone.YOUR_TURN if matched else Tone.FELT,
        rows=(*pages, *rows_of(*_buttons(outcome), width=3)),
    )


def to_share(outcome: Outcome) -> Public:
    """Show a result in public. It is built from scores alone, so it gives no card away."""
    game, scores = outcome.table.setup.game, outcome.table.scores
    squares = "".join(_square(*outcome.in_deal(deal)) for deal in range(len(scores)))
    return Public(
        title=words.title(game, outcome.day),
        text=lines(
            f"{squares} {words.lead_and_par(outcome.lead(scores), outcome.par)}".strip(),
            dotted(_("finished late") if outcome.late else _place(outcome), _streak(outcome)),
        ),
        footer=_colours() if squares else "",
        rows=((words.play(game, _("Play today's daily")),),),
    )


def _score(outcome: Outcome) -> str:
    table, par = outcome.table, outcome.par
    lead = outcome.lead(table.scores)
    rivals = ngettext(
        "Against the computer's total, in points:",
        "Against the computers' average total, in points:",
        len(table.roster.computers),
    )
    expert = _("With the same cards, the expert finished **{margin}**.")
    summary = lines(
        aside(rivals),
        _("You finished **{margin}**.").format(margin=words.margin(lead)),
        "" if par is None else expert.format(margin=words.margin(par)),
        _against_par(lead, par),
    )
    return paragraphs(summary, lines(*(_deal(outcome, deal) for deal in range(len(table.scores)))))


def _deal(outcome: Outcome, deal: int) -> str:
    lead, par = outcome.in_deal(deal)
    line = _("Deal {deal}: you **{margin}**").format(deal=deal + 1, margin=words.margin(lead))
    expert = "" if par is None else _("expert {margin}").format(margin=words.margin(par))
    return dotted(f"{_square(lead, par)} {line}".strip(), expert)


def _against_par(lead: float, par: float | None) -> str:
    if par is None:
        return _("The expert is still playing it. Look again in a moment.")
    if lead == par:
        return _("🎯 You matched the expert.")
    if lead > par:
        return _("🏆 You beat the expert!")
    return _("The expert did better.")


def _square(lead: float, par: float | None) -> str:
    if par is None:
        return ""
    return _ABOVE if lead > par else _BELOW if lead < par else _LEVEL


def _colours() -> str:
    key = _("Each deal, beside the expert: {above} better, {level} the same, {below} worse")
    return key.format(above=_ABOVE, level=_LEVEL, below=_BELOW)


def _no_score(table: TableView) -> str:
    if table.ending is Ending.LAPSED:
        return _("Time ran out on this daily, so it has no score.")
    return _("You ended this daily early, so it has no score. Each has one attempt.")


def _board(outcome: Outcome, page: int) -> str:
    late = ""
    if outcome.finished and outcome.late:
        late = _("You finished after its board had closed, so it counts only for your streak.")
    if outcome.board is None:
        return late or _("Use `/daily` in a server to see its board.")
    listed = ranks(outcome.board, page, words.on_a_board)
    joining = _("`/daily` here puts you on it.") if outcome.finished and not outcome.barred else ""
    return lines(
        _("**This server's board**, against the computers"),
        _place(outcome) or late or joining,
        listed,
    )


def _place(outcome: Outcome) -> str:
    board = ranked(outcome.board or ())
    line = _("Place **{place}** of {places}")
    own = (rank for rank, standing in board if standing.user == outcome.user)
    return "".join(line.format(place=rank, places=len(board)) for rank in own)


def _streak(outcome: Outcome) -> str:
    days = streak(outcome.attempts, outcome.today).current
    return words.streak(days) if days else ""


def _next(outcome: Outcome) -> str:
    replay = _("This daily's replay opens on {date}.")
    sealed = outcome.sealed and outcome.table.scores
    return lines(
        replay.format(date=date_and_time(board_closes(outcome.day))) if sealed else "",
        _("Today's daily is waiting for you.")
        if outcome.table.setup.game in _left_today(outcome)
        else _("The next daily comes on {date}.").format(
            date=date_and_time(start_of(outcome.today + DAY))
        ),
    )


def _left_today(outcome: Outcome) -> list[AnyGame]:
    over = {a.game for a in outcome.attempts if a.day == outcome.today and not a.in_play}
    return [game for game in GAMES.values() if game not in over]


def _buttons(outcome: Outcome) -> list[Button]:
    table, game, buttons = outcome.table, outcome.table.setup.game, []
    if outcome.finished and not outcome.expert:
        buttons.append(Button(_("Refresh"), action(Verb.OPEN_DAILY, table.id)))
    if table.scores and not outcome.sealed:
        opening = action(Verb.BESIDE, table.id, 1, 0, "open", 1)
        buttons.append(Button(_("Replay with the expert"), opening, Style.PRIMARY))
    if outcome.finished and outcome.has_company:
        buttons.append(Button(_("Share"), action(Verb.SHARE_DAILY, table.id), Style.PRIMARY))
    buttons += grades.practise_button(outcome.grade)
    buttons += (*results.review_of_latest(table), *results.of_latest(table))
    earlier = (each for each in outcome.attempts if each.day < outcome.today)
    buttons += (words.finish(a.table) for a in earlier if a.in_play and a.game is game)
    if outcome.attempts[1:]:
        buttons.append(words.my_dailies())
    left = _left_today(outcome)
    if game in left:
        return [*buttons, words.play(game, _("Play today's daily"))]
    return [*buttons, *(words.play(other, words.daily_name(other)) for other in left)]
