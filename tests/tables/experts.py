"""Experts that misbehave to order. Workers import this, so it imports little."""

import os
import time

from bot.games.satti.views import legal


def whose_process(_view, _rng):
    return os.getpid()


def first_legal(view, _rng):
    return legal(view)[0]


def crash(_view, _rng):
    os._exit(1)


def crash_once(mark, rng):
    if not mark.exists():
        mark.touch()
        crash(mark, rng)
    return os.getpid()


def hang(_view, _rng):
    time.sleep(600)


def wait_for(gate, _rng):
    while not gate.exists():
        time.sleep(0.01)
    return os.getpid()


def held_up(gate, play, view, rng):
    gate.with_suffix(".reached").touch()
    wait_for(gate, rng)
    return play(view, rng)
