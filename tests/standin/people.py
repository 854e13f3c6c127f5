"""People, and what they can do to a bot. Each action is sent at once and returns an Interaction."""

from tests.standin.channels import Channel
from tests.standin.checks import BUTTON, SELECT
from tests.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction
from tests.standin.snowflakes import snowflake


def account(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def membership(user):
    return {"user": user, "roles": [], "flags": 0, "joined_at": "2024-01-01T00:00:00+00:00"}


def named(items, name):
    for item in items:
        if item["name"] == name:
            return item
    raise LookupError(f"the bot has no {name!r} among {[item['name'] for item in items]}")


class Person:
    def __init__(self, discord, name, locale, permissions):
        self.id = snowflake()
        self.name = name
        self.locale = locale
        self.accepts_dms = True
        self.user = account(self.id, name)
        self.member = membership(self.user) | {"permissions": str(permissions.value)}
        self.dm = Channel(discord, recipient=self)
        discord.people[self.id] = self

    def __repr__(self):
        return f"<Person {self.name}>"

    def run(self, command, channel, /, **options):
        """Run a slash command, as in `run("rules set", channel, name="jokers")`."""
        return Interaction(self, channel, COMMAND, self._command(command, channel, options))

    def autocomplete(self, command, channel, /, **options):
        """Ask for suggestions for the last option given."""
        data = self._command(command, channel, options, focused=list(options)[-1])
        return Interaction(self, channel, AUTOCOMPLETE, data)

    def click(self, message, button):
        """Click the button that has this label or custom id."""
        for control in self._controls(message, BUTTON):
            if button in (control.get("label"), control["custom_id"]):
                return self._use(message, control)
        raise LookupError(f"no button {button!r} on {message}")

    def select(self, message, *values):
        """Pick from the first select that offers all these values."""
        for control in self._controls(message, SELECT):
            if {option["value"] for option in control["options"]}.issuperset(values):
                return self._use(message, control, values=list(values))
        raise LookupError(f"no select offers {values} on {message}")

    def _controls(self, message, kind):
        if message.owner not in (None, self) or message.channel.recipient not in (None, self):
            raise LookupError(f"{self.name} cannot see {message}")
        return [control for control in message.controls if control["type"] == kind]

    def _use(self, message, control, **picked):
        data = {"component_type": control["type"], "custom_id": control["custom_id"], **picked}
        return Interaction(self, message.channel, COMPONENT, data, message)

    def _command(self, command, channel, options, focused=None):
        name, *subcommands = command.split()
        spec = named(channel.discord.commands, name)
        data = level = {"id": spec["id"], "name": name, "type": 1, "options": []}
        for subcommand in subcommands:
            spec = named(spec["options"], subcommand)
            level["options"].append({"name": subcommand, "type": spec["type"], "options": []})
            level = level["options"][0]

        for key, value in options.items():
            option = {"name": key, "type": named(spec["options"], key)["type"], "value": value}
            if key == focused:
                option["focused"] = True
            if isinstance(value, Person):
                option["value"] = user_id = str(value.id)
                resolved = data.setdefault("resolved", {"users": {}, "members": {}})
                resolved["users"][user_id] = value.user
                if channel.guild:
                    resolved["members"][user_id] = value.member
            level["options"].append(option)
        return data
