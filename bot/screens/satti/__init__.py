"""Satti's share of the screens."""

from bot.games.satti.moves import Move
from bot.games.satti.rules import Rules, has_run_its_length
from bot.games.satti.views import PublicView, SeatView
from bot.screens.game import GameScreens
from bot.screens.language import N_
from bot.screens.satti import felt, lesson, panel, reasons, rules, table

SCREENS: GameScreens[Rules, PublicView, SeatView, Move] = GameScreens(
    title=N_("Satti"),
    pitch=N_("Sevens. Build each suit outwards from its seven, and be first to run out of cards."),
    summary=rules.SUMMARY,
    commands=("play", "pass"),
    sortable=False,
    option_help=rules.OPTION_HELP,
    option_names=rules.OPTION_NAMES,
    preferences=("auto_pass",),
    seating_note=rules.seating_note,
    preset_names=rules.PRESET_NAMES,
    rules_line=rules.rules_line,
    rules_text=rules.rules_text,
    match_text=rules.match_text,
    progress=rules.progress,
    layout=table.layout,
    picture=table.picture,
    card_counts=lambda public: public.counts,
    moves=table.moves,
    outcome=table.outcome,
    hand=lambda view, _look: panel.hand_text(view),
    panel=panel.panel,
    move_name=panel.move_name,
    explain=reasons.explain,
    reason=reasons.reason,
    lesson=lesson.lesson,
    first_rivals=3,
    numbers_seats=False,
    in_brief=table.in_brief,
    in_order=lambda public, hand: table.in_lane_order(hand, public.rules),
    rule_sentences=rules.sentences,
    felt=felt.FELT,
    breaks_tie=has_run_its_length,
)
