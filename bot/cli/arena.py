"""Play computer players against each other and measure their strength."""

import argparse
import json
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from multiprocessing import get_context
from pathlib import Path

from pydantic import ValidationError

from bot.cli import Problem, file_path, positive
from bot.games.arena import Contest, Estimate, Result, Round, Standing
from bot.games.game import AnyGame
from bot.games.options import Options, options_of
from bot.games.registry import GAMES

DEFAULT_DECKS = 200
_LARGEST_BATCH = 16


def configure(parser: argparse.ArgumentParser) -> None:
    names = list({name: None for game in GAMES.values() for name in game.arena_players})
    parser.add_argument(
        "players",
        nargs="+",
        choices=names,
        metavar="PLAYER",
        help=f"one for each seat: {', '.join(names)}",
    )
    parser.add_argument("--game", choices=list(GAMES), default="satti", help="default: %(default)s")
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--deals",
        type=positive,
        metavar="N",
        help=f"decks, each played with every player in every seat (default: {DEFAULT_DECKS})",
    )
    length.add_argument(
        "--matches",
        type=positive,
        metavar="N",
        help="whole matches instead, rotated in the same way",
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as ace=high; may be repeated",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--jobs", type=positive, metavar="N", help="processes (default: one a core)"
    )
    parser.add_argument(
        "--records", type=file_path, metavar="FILE", help="write each game on a line"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def main(args: argparse.Namespace) -> int:
    game = GAMES[args.game]
    if len(args.players) not in game.seats:
        raise Problem(
            f"{game.name} takes {game.seats[0]} to {game.seats[-1]} players, "
            f"not {len(args.players)}. Name a player for each seat."
        )
    if strangers := [name for name in args.players if name not in game.arena_players]:
        raise Problem(
            f"{strangers[0]} does not play {game.name}. "
            f"Choose from {', '.join(game.arena_players)}, or give another --game."
        )
    contest = Contest(
        game,
        _rules(game, args.rule),
        tuple(args.players),
        args.seed,
        whole_matches=args.matches is not None,
        recorded=args.records is not None,
    )
    count = args.matches or args.deals or DEFAULT_DECKS
    rounds = _with_progress(_rounds(contest, count, args.jobs or os.cpu_count() or 1), count)
    standings = contest.standings(_results(rounds, args.records))
    print((_as_json if args.json else _as_table)(contest, count, standings))
    return 0


def _rules(game: AnyGame, settings: Iterable[str]) -> Options:
    rules: Options = game.rules()
    options = {option.name: option for option in options_of(type(rules))}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals or name not in options:
            raise Problem(
                f"--rule {setting}: expected NAME=VALUE, naming one of {', '.join(options)}"
            )
        try:
            rules = game.rules.model_validate(
                rules.model_dump() | {name: options[name].read(value)}
            )
        except ValidationError as error:
            raise Problem(f"--rule {setting}: {error.errors()[0]['msg']}") from None
    return rules


def _rounds(contest: Contest, count: int, jobs: int) -> Iterator[Round]:
    jobs = min(jobs, count)
    if jobs == 1:
        yield from map(contest.play_round, range(count))
        return
    batch = max(1, min(count // (100 * jobs), _LARGEST_BATCH))
    # Workers ignore Ctrl-C, so that it reaches this process alone and prints no tracebacks.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(contest.play_round, range(count), batch)


def _with_progress(rounds: Iterable[Round], count: int) -> Iterator[Round]:
    """Pass the rounds on, printing progress: one live line on a terminal, or ten in a log."""
    live = sys.stderr.isatty()
    steps = 100 if live else 10
    for done, played in enumerate(rounds, 1):
        if done * steps // count > (done - 1) * steps // count:
            end = "\r" if live and done < count else "\n"
            print(f"{done:,} of {count:,} played", end=end, file=sys.stderr, flush=True)
        yield played


def _results(rounds: Iterable[Round], path: Path | None) -> list[tuple[Result, ...]]:
    """Collect the results, writing each record as it comes so that a long run holds none."""
    if path is None:
        return [played.results for played in rounds]
    results = []
    try:
        with path.open("w", encoding="utf-8") as file:
            for played in rounds:
                results.append(played.results)
                file.writelines(f"{record}\n" for record in played.records)
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}") from None
    return results


def _as_json(contest: Contest, count: int, standings: list[Standing]) -> str:
    return json.dumps(
        {
            "game": contest.game.name,
            "rules": contest.rules.model_dump(),
            "seed": contest.seed,
            "matches" if contest.whole_matches else "deals": count,
            "played": count * len(standings),
            "players": [
                {"name": player, "win_rate": win_rate._asdict(), "margin": margin._asdict()}
                for player, win_rate, margin in standings
            ],
        }
    )


def _as_table(contest: Contest, count: int, standings: list[Standing]) -> str:
    unit = "matches" if contest.whole_matches else "deals"
    return "\n".join(
        [
            f"{contest.game.name}, seed {contest.seed}: {count * len(standings):,} {unit} "
            f"({count:,} from each seat), with 95% intervals",
            f"{'Player':<11}{'Won':>15}{'Margin':>20}",
            *(
                f"{player:<11}{_shown(win_rate, '.1%'):>15}{_shown(margin, '.3f', '+'):>20}"
                for player, win_rate, margin in standings
            ),
        ]
    )


def _shown(estimate: Estimate, form: str, sign: str = "") -> str:
    mean = format(estimate.mean, sign + form)
    return mean if estimate.error is None else f"{mean} ± {estimate.error:{form}}"
