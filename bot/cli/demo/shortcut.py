"""From the demo's first screen to the table in a browser, by the taps that a player would make."""

import asyncio

from simcord.backend.models import Channel, Interaction

from bot.cli.demo.world import Payload, Person, World
from bot.screens.screen import Verb

_PATIENCE = 10


async def link_to_a_solo_match(world: World, person: Person, game: str) -> str:
    """Run /solo in their DM, tap Open in browser, and return the link. Raises TimeoutError."""
    dm = world.places(person)[-1]
    async with asyncio.timeout(_PATIENCE):
        asked = await world.run(person, dm, "solo", {"game": game})
        panel, button = await _button_in(world, dm, asked, "custom_id", f"{Verb.BROWSER}:")
        tapped = await world.tap(person, dm, panel, button, None)
        answer, link = await _button_in(world, dm, tapped, "url", "http")
    person.dismissed.add(answer)
    return link


async def _button_in(
    world: World, place: Channel, asked: Interaction, field: str, start: str
) -> tuple[int, str]:
    """Wait for an answer with a button whose `field` starts so. Return its id, and that field."""
    while True:
        messages = world.backend.messages.get(place.id, {})
        for answer in messages.keys() & {asked.message_id, *asked.followup_ids}:
            rows: list[Payload] = messages[answer].components
            for button in (each for row in rows for each in row["components"]):
                if (button.get(field) or "").startswith(start):
                    return answer, button[field]
        await asyncio.sleep(0.01)
