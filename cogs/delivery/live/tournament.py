"""A tournament's public message."""

from collections.abc import Sequence
from contextlib import suppress

from bot.app.wiring import App
from bot.competitions.tournaments.tournament import TournamentView
from bot.screens.language import speaking
from bot.screens.screen import Public
from bot.screens.tournament.message import message
from cogs.delivery.live.calls import can_call
from cogs.delivery.live.message import UNKNOWN, MainMessage, Subject
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.outbox import Priority


async def tournament_screen(view: TournamentView, app: App, channels: Channels) -> Public:
    tournament = view.tournament
    calling = not (tournament.rounds or tournament.ending) and await can_call(
        app, channels, tournament.setup, tournament.users
    )
    with speaking(tournament.setup.language):
        return message(view, can_call=calling)


class TournamentSubject(Subject[TournamentView, TournamentView]):
    """A tournament, which has only its main message."""

    kind = "tournament"

    def __init__(self, view: TournamentView, services: DeliveryServices) -> None:
        tournament = view.tournament
        super().__init__(tournament.id, tournament.setup, services.tournament_posts, services)
        self.state = self.view = view
        self.nudging = False
        """Whether its organiser is yet to be told that it is time to start."""

    @property
    def is_over(self) -> bool:
        return bool(self.view.tournament.ending)

    def update(self, state: TournamentView) -> None:
        self.nudging |= state.tournament.nudged and not self.view.tournament.nudged
        self.state = self.view = state
        self.requeue()

    def create_messages(self) -> None:
        self.main = _TournamentMessage(self)


class _TournamentMessage(MainMessage[TournamentView, TournamentView]):
    subject: TournamentSubject

    def wanted(self, view: TournamentView) -> object:
        return view, self.rechecks

    def priority_for(self, view: TournamentView) -> Priority:
        """Put behind the tables a waiting night that may be right already, as after a start."""
        waiting = view.tournament.is_far_off(self.services.app.now())
        return Priority.WAITING if waiting and self.shown is UNKNOWN else Priority.TABLE

    async def deliver(self, view: TournamentView) -> None:
        tournament, mark = view.tournament, self.wanted(view)
        screen = await tournament_screen(view, self.services.app, self.services.channels)
        if tournament.ending and not await self.subject.store.of(tournament.id):
            # Another process, as in a deploy, has shown how it ended.
            self.shown = mark
            return
        rendered = await self.services.renderer.render(screen)
        if tournament.has_title and self.post.message:
            await self._post_podium(rendered)
            return
        # Only a new message notifies. Discord adds a line of chat for each thread that opens.
        notify = self.subject.nudging and bool(screen.call and screen.call.users)
        buried = self.is_buried and not tournament.opening_tables
        if await self.show(rendered, anew=buried or notify, notify=notify):
            self.shown = mark

    def reposted(self, called: Sequence[int]) -> None:
        self.subject.nudging &= not called

    async def refused(self, error: Undelivered, view: TournamentView) -> None:
        if error.fault is Fault.NO_ACCESS and not view.tournament.ending:
            raise error.as_transient()
        self.give_up(view)

    async def _post_podium(self, podium: Message[Public]) -> None:
        """Post it beneath the threads' notices. The old one shows it too, in case that fails."""
        await self.moved_elsewhere()
        old = self.post
        await self.edit(podium)
        sent = await self.send(self.subject.channel, podium, old.deal)
        self.post = old._replace(message=sent)
        with suppress(Undelivered):
            await self.delete(old)
        # Whatever has happened meanwhile, it is posted once.
        self.shown = self.wanted(self.subject.view)
        await self.save(self.post)
