"""Play in the browser, on a simulated Discord. Needs no token."""

import argparse
import asyncio
import tempfile
from pathlib import Path
from typing import get_args

from bot.cli import Problem
from bot.config import Settings
from bot.tables.options import Language


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1; by default any free one")
    parser.add_argument("--pace", type=float, default=1.0, help="seconds that a computer waits")
    parser.add_argument(
        "--language", choices=get_args(Language), default="en", help="of everyone's Discord app"
    )


def main(args: argparse.Namespace) -> int:
    try:
        from bot.cli.demo.server import simulate
    except ModuleNotFoundError:
        raise Problem('The demo needs an extra: pip install ".[demo]"') from None
    with tempfile.TemporaryDirectory() as folder:
        # Constructed without reading the environment, so a real token or database is never used.
        settings = Settings.model_construct(
            satti_database=str(Path(folder) / "demo.db"),
            satti_backups=0,
            satti_pace=args.pace,
            satti_request_rate=0,
            satti_web="127.0.0.1:0",
        )
        asyncio.run(simulate(settings, args.port, args.language))
    return 0
