"""Play in the browser, on a simulated Discord. Needs no token."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from bot.cli import Problem
from bot.config import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="on 127.0.0.1; by default any that is free")
    parser.add_argument("--pace", type=float, default=1.0, help="seconds that a computer waits")


def main(args: argparse.Namespace) -> int:
    try:
        from bot.cli.simulation import simulate
    except ModuleNotFoundError:
        raise Problem('The demo needs an extra: pip install ".[demo]"') from None
    with tempfile.TemporaryDirectory() as folder:
        # Constructed without reading the environment, so a real token or database is never used.
        settings = Settings.model_construct(
            satti_database=str(Path(folder) / "demo.db"), satti_pace=args.pace, satti_request_rate=0
        )
        asyncio.run(simulate(settings, args.port))
    return 0
