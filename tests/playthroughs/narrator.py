"""A game night that writes down what each person does, and each screen that then changes."""

import re
from textwrap import indent

import discord
from simcord.results import to_discord_message

from tests.night import Night, text


class Narrator(Night):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._story = []
        self._seen = {}

    @property
    def story(self):
        return "\n\n".join(self._story) + "\n"

    async def run(self, person, command, **options):
        typed = " ".join([f"/{command}", *(f"{name}:{value}" for name, value in options.items())])
        return await self._tell(
            f"{person.name} types {typed}", super().run(person, command, **options)
        )

    async def tap(self, person, label, shown=None):
        return await self._tell(f"{person.name} taps [{label}]", super().tap(person, label, shown))

    async def pick(self, person, placeholder, *values, shown=None):
        return await self._tell(
            f"{person.name} picks {', '.join(values)}",
            super().pick(person, placeholder, *values, shown=shown),
        )

    async def wait(self, seconds):
        await self._tell(f"{seconds} seconds pass", super().wait(seconds))

    async def _tell(self, event, happening):
        result = await happening
        self._story.append(f"=== {event}")
        screens = dict(self._screens())
        for message, (where, _) in self._seen.items():
            if message not in screens:
                self._story.append(f"--- {where}, deleted")
        for message, (where, screen) in screens.items():
            if self._seen.get(message) != (where, screen):
                how = "edited" if message in self._seen else "new"
                self._story.append(f"--- {where}, {how}\n{indent(screen, '    ')}")
        self._seen = screens
        return result

    def _screens(self):
        """By reader, as the order in which different people's messages arrive is chance."""
        messages = self.env.backend.messages
        places = [("Everyone", self.channel, None)]
        for person in self.sara, self.ali:
            places += [
                (f"Only {person.name}", self.channel, person.id),
                (f"{person.name}'s DM", person.user.dm_channel, None),
            ]
        for where, channel, reader in places:
            for stored in messages.get(channel.id, {}).values():
                if stored.is_ephemeral == bool(reader) and stored.visible_to(reader):
                    yield stored.id, (where, self._written(to_discord_message(self.env, stored)))

    def _written(self, message):
        files = (f"({file.filename}) {file.description or ''}" for file in message.attachments)
        rows = (" ".join(map(_control, row.children)) for row in message.components)
        written = "\n".join(line.rstrip() for line in (text(message), *files, *rows))
        for thing in self.channel, self.sara, self.ali:
            written = written.replace(str(thing.id), thing.name)
        return re.sub(r"<t:\d+:\w>", "<time>", written)


def _control(control):
    """With its custom id, which must not change either: buttons outlive upgrades."""
    if isinstance(control, discord.SelectMenu):
        options = ", ".join(option.label for option in control.options)
        return f"<{control.placeholder} | {control.custom_id} | {options}>"
    return f"({control.label})" if control.disabled else f"[{control.label} | {control.custom_id}]"
