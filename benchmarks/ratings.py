"""Whether ratings rank a simulated club by skill: python -m benchmarks.ratings

Its members are computers of each level. They sit at random tables of two to six, as far as the game
allows, for matches under the standard rules.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, permutations
from random import Random
from statistics import fmean

from benchmarks.report import figure, heading
from bot.competitions.ratings import Ladder, RatedPlace
from bot.games.cards import shuffled
from bot.games.game import Level
from bot.games.match import Match
from bot.games.registry import GAMES

MEMBERS = [level for level in Level for _ in range(4)]


def play(name, seed):
    game, rng = GAMES[name], Random(seed)
    members = rng.sample(range(len(MEMBERS)), rng.randint(2, game.usual_seats or 6))
    match = Match(game, game.rules(), len(members))
    while match.deal or not match.winners:
        if match.deal is None:
            match = match.dealt(match.next_dealer or 0, shuffled(rng, match.cards))
        choose = game.computers[MEMBERS[members[match.turn]]]
        match = match.after(choose(match.deal.view(match.turn), rng))
    leads = [game.lead(match.totals, seat) for seat in range(match.seats)]
    return [
        RatedPlace(member, 1 + sum(other > lead for other in leads))
        for member, lead in zip(members, leads, strict=True)
    ]


def in_order_of_skill(ladder):
    """The share of the pairs of different levels in which the better is rated higher."""
    return fmean(
        ladder.rating_of(weaker).exact < ladder.rating_of(stronger).exact
        for weaker, stronger in combinations(range(len(MEMBERS)), 2)
        if MEMBERS[weaker] is not MEMBERS[stronger]
    )


def expert_against_steady(match):
    """For each such pair at the table: 1 if the expert finished ahead, and a half for a tie."""
    return [
        (expert.place < steady.place) + (expert.place == steady.place) / 2
        for expert, steady in permutations(match, 2)
        if (MEMBERS[expert.user], MEMBERS[steady.user]) == (Level.EXPERT, Level.STEADY)
    ]


def measure(name, matches):
    heading(f"{name}: {len(MEMBERS)} members, {matches} matches; means over the second half")
    ladder, ratings, ordered, duels = Ladder(), {level: [] for level in Level}, [], []
    with ProcessPoolExecutor() as pool:
        for number, match in enumerate(pool.map(partial(play, name), range(matches))):
            ladder.add(match)
            duels += expert_against_steady(match)
            if number >= matches // 2:
                ordered.append(in_order_of_skill(ladder))
                for member, level in enumerate(MEMBERS):
                    ratings[level].append(ladder.rating_of(member).exact)
    for level in Level:
        figure(level, fmean(ratings[level]))
    figure("pairs of different levels in the right order", 100 * fmean(ordered), "%")
    figure("expert ahead of steady, in all matches", 100 * fmean(duels), "%")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--game", choices=GAMES)
    args = parser.parse_args()
    for name in [args.game] if args.game else GAMES:
        measure(name, args.matches)


if __name__ == "__main__":
    main()
