"""Run a module with discord.py pointed at the stand-in.

python -m tests.standin.launch BASE_URL MODULE [ARGS...]
"""

import runpy
import sys

from discord import Asset
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


def redirections(base_url):
    """List each (class, attribute, value) to set so that discord.py talks only to `base_url`."""
    url = URL(base_url)
    if (url.scheme, url.host) != ("http", "127.0.0.1"):
        raise ValueError(f"the stand-in is at http://127.0.0.1:PORT, not {base_url}")
    return [
        (Route, "BASE", str(url / "api/v10")),  # the webhook adapter uses this class too
        (Asset, "BASE", str(url / "cdn")),
        (DiscordWebSocket, "DEFAULT_GATEWAY", url.with_scheme("ws") / "gateway"),
    ]


def main():
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    base_url, module, *args = sys.argv[1:]
    for redirection in redirections(base_url):
        setattr(*redirection)
    sys.argv[1:] = args
    # alter_sys makes the module the real __main__, which is where spawned workers look for it.
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
