"""How many of its rate-limited requests the bot spends on a move."""

from statistics import mean

from benchmarks.load.rig import confirmed_move, new_party, settle, unlimited_bot
from benchmarks.report import figure, heading
from bot.games.registry import GAMES
from tests.standin.player import By

# How everyone moves, their preferences, and the most that a move should cost.
STYLES = {
    "tapping in DMs": (By.DM, {}, 3),
    "typing, DMs on": (By.TYPING, {}, 3),
    "DMs off": (By.PANEL, {"dm": False}, 1.2),
}


async def measure(sizes):
    heading("Counted requests for a move: the mean over one deal, its result and the next dealing")
    async with unlimited_bot() as (discord, _bot):
        for game in GAMES.values():
            for players in (size for size in sizes if size in game.seats):
                for style, (by, preferences, target) in STYLES.items():
                    party = await new_party(discord, game.name, players, preferences)
                    *ordinary, last = costs = await _one_deal(discord, party, by)
                    note = f"most {max(ordinary)}; {last} to end the deal; {len(costs)} moves"
                    name = f"{game.name}, {players} players, {style}"
                    figure(name, mean(costs), at_most=target, digits=2, note=note)
                    await party.end(game.name)


async def _one_deal(discord, party, by):
    """What each move costs, once its redraws have all been let through."""
    costs = []
    # Posted anew, the table has no token, as is so for most of a match.
    await party.people[0].run("table", party.channel).reply()
    await settle(discord)
    while (await party.turn(by)).deal == 1:
        before = len(discord.requests)
        await confirmed_move(party, by)
        await party.turn(by)
        await settle(discord)
        costs.append(sum(request.counted for request in discord.requests[before:]))
    return costs
