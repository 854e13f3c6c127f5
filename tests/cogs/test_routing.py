"""Every feature is loaded, and every control leads somewhere."""

import pkgutil

import cogs
from bot.screens.screen import Verb
from tests.night import refused


async def test_every_module_in_the_folder_is_a_loaded_extension(night):
    modules = {each.name for each in pkgutil.iter_modules(cogs.__path__, "cogs.") if not each.ispkg}
    # The monitor is loaded only where the host has asked for it, and internals is no feature.
    assert modules - set(night.env.bot.extensions) == {"cogs.monitor", "cogs.internals"}


async def test_every_verb_has_a_handler(night):
    assert set(night.env.bot.get_cog("TapRouter").routes) == set(Verb) - {Verb.BENEATH}


async def test_a_tap_that_does_not_fit_its_handler_is_out_of_date_and_no_bug(night):
    await night.lobby(night.sara)
    for custom_id in (
        "wave:1",
        "beneath",
        "join",
        "join:one",
        "join:1:2",
        "level:1:genius",
        "lesson:rung:",
    ):
        answer = refused(await night.tap_id(night.sara, custom_id))
        assert answer == "That is out of date. Try the command again, or see `/help`."


async def test_the_controls_of_earlier_private_pages_still_lead_where_they_did(night):
    for custom_id, said in {
        "first_match": "Your hand",
        "prefer:dm False": "Saved: Don't send my hand by DM",
        "house_rules": "House rules · Satti",
        "house_rule:0:table language": "The public table is in English",
        "set_preset:0:satamataks 500-rum": "House rules · Satamataks",
        "confirm_reset:": "These would be lost",
    }.items():
        answer = await night.tap_id(night.admin, custom_id, await night.run(night.admin, "help"))
        assert said in refused(answer)
