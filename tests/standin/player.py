"""People who play a match by reading their screens, in English, and taking the first legal move.

    party = await Party.open(channel, "satti", people, deals=1)
    while move := await party.move(By.DM):
        assert move.confirmed

Each person keeps to one panel, and ignores the copy that comes beneath each new deal's table.
A restarted bot no longer updates the panels in the channel, so call `open_panels` after one.
"""

import asyncio
from enum import Enum, auto
from typing import NamedTuple

from tests.standin.channels import Message
from tests.standin.interactions import Interaction
from tests.standin.people import Person


class By(Enum):
    PANEL = auto()
    DM = auto()
    TYPING = auto()  # in the channel, after reading the panel


class Turn(NamedTuple):
    person: Person
    screen: Message
    stamp: str  # from the screen's controls: "deal.moves that this person has made in it"

    @property
    def deal(self):
        return int(self.stamp.partition(".")[0])


class Move(NamedTuple):
    turn: Turn
    written: str  # as in a record
    interaction: Interaction
    confirmed: bool


class Party:
    def __init__(self, channel, people):
        self.channel = channel
        self.people = people
        self.panels = {}
        self._spent = set()  # a screen can go on offering a move that has been made

    @classmethod
    async def open(cls, channel, game, people, **options):
        """Open a table with the first person as host, seat the others, and deal."""
        party, (host, *guests) = cls(channel, people), people
        lobby = await host.run(f"{game} new", channel, **options).reply()
        for guest in guests:
            party.panels[guest] = await guest.click(lobby, "Join").private_reply()
        party.panels[host] = await host.click(lobby, "Start").private_reply()
        return party

    @classmethod
    async def alone(cls, channel, game, person, **options):
        """Start a solo match, or carry on with one."""
        party = cls(channel, [person])
        party.panels[person] = await person.run("solo", channel, game=game, **options).reply()
        return party

    def choose(self, screen):
        """The move to make, as it is written in a record."""
        # Satamataks lists melds and lay-offs before discards, so its deals do come to an end.
        return moves_on(screen)[0]

    async def open_panels(self):
        for person in self.people:
            self.panels[person] = await person.run("hand", self.channel).reply()

    async def turn(self, by=By.PANEL, within=5.0):
        """Wait until a screen offers a move. None once the match is over."""
        waits = [
            asyncio.create_task(place.until(lambda: self._offered(by) or self._over(by), None))
            for place in self._places(by)
        ]
        try:
            async with asyncio.timeout(within):
                await next(asyncio.as_completed(waits))
        finally:
            for wait in waits:
                wait.cancel()
        return None if self._over(by) else self._offered(by) or await self.turn(by, within)

    async def move(self, by=By.PANEL, within=5.0):
        """Make the next move. None once the match is over; TimeoutError if the bot is silent."""
        turn = await self.turn(by, within)
        return turn and await self._make(turn, by, within)

    async def end(self, game):
        """Have the host close the table in mid-match."""
        host = self.people[0]
        question = await host.run(f"{game} end", self.channel).reply()
        await host.click(question, question.controls[0]["custom_id"]).reply()

    async def _make(self, turn, by, within):
        written = self.choose(turn.screen)
        if by is By.TYPING:
            interaction = _type(turn.person, self.channel, written)
        else:
            interaction = tap(turn, written)
        answer = await interaction.reply(within)
        confirmed = _confirms(answer) and (by is By.TYPING or answer is turn.screen)
        if confirmed:
            self._spent.add((turn.person, turn.stamp))
            if by is By.TYPING:
                self.panels[turn.person] = answer  # the one before is folded away
        return Move(turn, written, interaction, confirmed)

    def _places(self, by):
        return [person.dm for person in self.people] if by is By.DM else [self.channel]

    def _screens(self, by):
        if by is By.DM:
            return {person: person.dm.messages[-1] for person in self.people if person.dm.by_id}
        return self.panels

    def _offered(self, by):
        for person, screen in self._screens(by).items():
            if _title(screen).startswith("Your turn"):
                stamp = screen.controls[0]["custom_id"].split(":")[2]
                if (person, stamp) not in self._spent:
                    return Turn(person, screen, stamp)
        return None

    def _over(self, by):
        return any(map(_says_over, self._screens(by).values()))


def _confirms(answer):
    """A move that is refused gets a plain message, or a panel with a warning."""
    text = text_of(answer)
    ends_deal = _title(answer).startswith("Result")  # in a DM, as the next deal has its own
    return ("**Your hand**" in text or ends_deal or _says_over(answer)) and "⚠️" not in text


def _says_over(screen):
    """A daily ends with its result instead, which says when the next one comes."""
    return _title(screen).endswith("Match over") or "The next daily" in text_of(screen)


def text_of(screen):
    embeds = (f"{embed['title']}\n{embed['description']}" for embed in screen.embeds)
    return next(embeds, screen.content)


def _title(screen):
    return text_of(screen).partition("\n")[0].strip("*")


def moves_on(screen):
    """Those that need no confirming, in the order in which they are offered."""
    moves = []
    for control in screen.controls:
        verb, *arguments = control["custom_id"].split(":")
        if verb == "move":
            moves += [option["value"] for option in control.get("options", ())] or arguments[-1:]
    return moves


def tap(turn, written):
    person, screen, button = turn.person, turn.screen, _button(turn.screen, written)
    return person.click(screen, button) if button else person.select(screen, written)


def _button(screen, written):
    ids = (control["custom_id"] for control in screen.controls)
    return next((custom_id for custom_id in ids if custom_id.endswith(f":{written}")), None)


def _type(person, channel, written):
    match written.split():
        case ["pass"]:
            return person.run("pass", channel)
        case [card]:
            return person.run("play", channel, card=card)
        case ["draw", source]:
            return person.run("draw", channel, source=source)
        case ["meld", *cards]:
            return person.run("meld", channel, cards=" ".join(cards))
        case ["layoff", card, meld]:
            return person.run("layoff", channel, card=card, meld=int(meld))
        case ["layoff", card, meld, end]:
            return person.run("layoff", channel, card=card, meld=int(meld), end=end)
        case ["discard", card]:
            return person.run("discard", channel, card=card)
    raise ValueError(f"no command makes the move {written!r}")
