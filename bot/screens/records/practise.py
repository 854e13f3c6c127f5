"""Practise: a person's past mistakes, one after another."""

from bot.competitions.progress import Posed
from bot.screens.game import Look
from bot.screens.kit.buttons import play_solo
from bot.screens.language import _
from bot.screens.records import puzzle
from bot.screens.screen import Button, Private, Style, Verb, action
from bot.screens.text import aside, dotted, lines


def posed(found: Posed, look: Look, draft: tuple[str, ...] = ()) -> Private:
    return puzzle.puzzle(found.deal, found.mistake, _frame(found), look, draft, found.tried)


def answered(found: Posed, look: Look) -> Private:
    return puzzle.answer(found.deal, found.mistake, _frame(found), look, found.tried)


def none_left(*, in_server: bool) -> Private:
    text = _("You have no mistakes to practise here. Each match that you finish adds its worst.")
    elsewhere = aside(_("Those from other servers' tables are under `/stats` in my DM."))
    return Private(lines(text, elsewhere if in_server else ""), rows=(_after_the_last(),))


def _frame(found: Posed) -> puzzle.Frame:
    if not found.done:
        afterword = _("This one will come back, until you find the move at your first try.")
    elif found.left:
        afterword = _("Right at the first try, so that one is done.")
    else:
        afterword = _("🎉 That was the last one to practise here.")
    following = Button(_("Next mistake"), action(Verb.PRACTISE), Style.PRIMARY)
    return puzzle.Frame(
        dotted(_("Practise"), _("{count} to go").format(count=found.left) if found.left else ""),
        puzzle.IN_PRACTISE,
        Button(_("Skip"), action(Verb.PRACTISE)) if found.left > 1 else _my_record(),
        (following, _my_record()) if found.left else _after_the_last(),
        afterword,
    )


def _after_the_last() -> tuple[Button, ...]:
    return play_solo(Style.SUCCESS), _my_record()


def _my_record() -> Button:
    return Button(_("My record"), action(Verb.BENEATH, Verb.STATS))
