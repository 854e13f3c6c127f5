"""Satamataks' share of the screens."""

from bot.games.satamataks.moves import Move
from bot.games.satamataks.rules import Rules
from bot.games.satamataks.views import PublicView, SeatView
from bot.screens.game import GameScreens
from bot.screens.language import N_
from bot.screens.satamataks import felt, lesson, moves, panel, reasons, rules, table

SCREENS: GameScreens[Rules, PublicView, SeatView, Move] = GameScreens(
    title=N_("Satamataks"),
    pitch=N_("A rummy. Draw, lay down sets and runs to score, and discard."),
    summary=rules.SUMMARY,
    commands=("draw", "meld", "layoff", "discard"),
    sortable=True,
    option_help=rules.OPTION_HELP,
    option_names=rules.OPTION_NAMES,
    preferences=("sort", "confirm_discard"),
    preset_names=rules.PRESET_NAMES,
    rules_line=rules.rules_line,
    in_force=rules.in_force,
    rules_text=rules.rules_text,
    match_text=rules.match_text,
    progress=rules.progress,
    layout=table.layout,
    owned=table.melds,
    picture=table.picture,
    card_counts=lambda public: public.counts,
    moves=moves.history,
    outcome=table.outcome,
    hand=table.hand_text,
    panel=panel.panel,
    move_name=moves.move_name,
    explain=reasons.explain,
    reason=reasons.reason,
    lesson=lesson.lesson,
    recap=table.recap,
    seating_note=rules.seating_note,
    more_lessons={lesson.JOKERS: N_("Learn jokers")},
    in_brief=moves.in_brief,
    felt=felt.FELT,
    rule_sentences=rules.sentences,
)
