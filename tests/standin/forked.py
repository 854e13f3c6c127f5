"""Starting a bot from a process that has already imported it, which is most of a start's time."""

import multiprocessing
import os
import sys

from tests.standin import launch

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
if CAN_FORK:
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload(["bot.cli.run", "bot.storage.engines.postgres", __name__])


class Forked:
    """As much of Popen as BotProcess uses."""

    def __init__(self, arguments, env, cwd, log):
        self._process = _CONTEXT.Process(target=_run, args=(arguments, env, cwd, log))
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode


def _run(arguments, env, cwd, log):
    os.setpgid(0, 0)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    output = os.open(log, os.O_WRONLY)
    for stream in sys.stdout, sys.stderr:
        os.dup2(output, stream.fileno())
    sys.argv[1:] = arguments
    launch.main()
