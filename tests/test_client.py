"""The wiring."""

from random import SystemRandom

from bot.client import SattiBot
from bot.config import Settings


def test_shuffles_use_the_operating_systems_randomness():
    assert isinstance(SattiBot(Settings.model_construct())._rng, SystemRandom)


def test_no_privileged_intent_is_asked_for():
    intents = SattiBot(Settings.model_construct()).intents
    assert [name for name, wanted in intents if wanted] == ["guilds", "guild_messages"]


async def test_the_cogs_are_given_the_privacy_policy(night):
    assert night.env.bot.services.privacy_url is None
    await night.restart(satti_privacy_url="https://example.org/privacy")
    assert night.env.bot.services.privacy_url == "https://example.org/privacy"
