"""A real Caddy on loopback, which signs its own certificate and so contacts nothing."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager

from tests.postgres import unavailable
from tests.process.host import eventually

_OPTIONS = """{
    admin off
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
}
"""


@asynccontextmanager
async def running_caddy(sites, port, folder):
    """Serve a Caddyfile whose site is localhost:`port`. Yields an SSLContext that trusts it."""
    program = shutil.which("caddy") or unavailable("Caddy")
    (folder / "Caddyfile").write_text(_OPTIONS + sites)
    env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))

    async def trusting_it():
        if process.returncode is not None:
            raise RuntimeError("Caddy did not start")
        try:
            tls = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            _, writer = await asyncio.open_connection(
                "127.0.0.1", port, ssl=tls, server_hostname="localhost"
            )
        except OSError as error:
            raise AssertionError("Caddy is not serving its certificate") from error
        writer.close()
        return tls

    process = await asyncio.create_subprocess_exec(
        program, "run", cwd=folder, env=env, stdin=subprocess.DEVNULL
    )
    try:
        yield await eventually(trusting_it)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
