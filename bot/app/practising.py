"""Practise: a person's own past mistakes, dealt back to them until they get them right."""

from bot.app.access import UseCases
from bot.app.actor import Actor
from bot.app.coach import Coach
from bot.app.parts import Parts
from bot.competitions.progress import PastMistake, Posed
from bot.tables.refusals import Denied, Why

_NO_LONGER_A_PUZZLE = Why.REVIEW_CHANGED, Why.NOT_MY_DEAL, Why.PARKED


class Practising(UseCases):
    """Deals mistakes in turn. One is done with when it is solved at the first try."""

    def __init__(self, parts: Parts, coach: Coach) -> None:
        super().__init__(parts)
        self._coach = coach
        self._mistakes = parts.stored.mistakes

    async def deal(self, actor: Actor) -> Posed | None:
        """Deal the next, if they have any that can be shown where they are."""
        while at := await self._mistakes.next(actor.id, actor.server):
            try:
                posed = await self.pose(actor, at)
            except Denied as refusal:
                if refusal.why not in _NO_LONGER_A_PUZZLE:
                    raise
                await self._mistakes.drop(actor.id, at)
            else:
                await self._mistakes.note_dealt(actor.id, at)
                return posed
        return None

    async def pose(self, actor: Actor, at: PastMistake) -> Posed:
        reviewed, mistake = await self._coach.mistake(actor, *at)
        return Posed(reviewed, mistake, await self._mistakes.count(actor.id, actor.server))

    async def attempt(self, actor: Actor, at: PastMistake, written: str | None) -> Posed:
        """Try a move, as a record writes it. With None, they give up and are shown the answer."""
        reviewed, mistake = await self._coach.mistake(actor, *at)
        move, done = None if written is None else reviewed.game.read_move(written), False
        if move is not None and mistake.is_mended_by(move):
            done = await self._mistakes.note_solved(actor.id, at)
        else:
            await self._mistakes.note_missed(actor.id, at)
        left = await self._mistakes.count(actor.id, actor.server)
        return Posed(reviewed, mistake, left, move, done)
