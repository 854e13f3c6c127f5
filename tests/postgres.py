"""A real PostgreSQL server for the tests, started from the programs on this machine."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import pytest


def unavailable(what):
    """Skip on a developer's machine. In CI nothing may be skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


class Server:
    def __init__(self, programs, folder):
        self._programs = programs
        self._folder = folder
        self._numbers = count(1)
        self._port = _free_port()

    def new_database(self):
        """The URL of what looks like an empty database: a new user, with a schema of their own.

        A real one is 7 MB of files, which take longer to make and delete than most tests run.
        """
        name, server = f"satti_{next(self._numbers)}", f"127.0.0.1:{self._port}/postgres"
        sql = f"CREATE USER {name} SUPERUSER; CREATE SCHEMA AUTHORIZATION {name}"
        self.run("psql", "-X", f"postgresql://satti@{server}", "-c", sql)
        return f"postgresql://{name}@{server}"

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -c fsync=off"
        self.run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        self.run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode)

    def use_tls(self, certificate):
        """Serve this certificate from the next start. Its key is the .key file beside it."""
        data = Path(self._folder, "data")
        for source, name in (certificate, "crt"), (certificate.with_suffix(".key"), "key"):
            copy = shutil.copy(source, data / f"server.{name}")
            if owner := _owner():
                shutil.chown(copy, owner)
        (data / "postgresql.auto.conf").write_text("ssl = on\n")

    def run(self, program, *arguments):
        subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            user=_owner(),
            check=True,
            stdout=subprocess.DEVNULL,
        )


@contextmanager
def running_server(certificate=None):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        unavailable("PostgreSQL")
    with tempfile.TemporaryDirectory() as folder:
        if owner := _owner():
            shutil.chown(folder, owner)
        server = Server(Path(initdb).resolve().parent, folder)
        server.run(
            "initdb",
            "-D",
            "data",
            "-U",
            "satti",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
            "--no-locale",
        )
        if certificate:
            server.use_tls(certificate)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def pgbouncer(url, mode):
    """The URL of the same database through a PgBouncer that pools by `mode`."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        unavailable("PgBouncer")
    server, port = urlsplit(url), _free_port()
    with tempfile.TemporaryDirectory() as folder:
        if owner := _owner():
            shutil.chown(folder, owner)
        Path(folder, "pgbouncer.ini").write_text(
            "[databases]\n"
            f"postgres = host=127.0.0.1 port={server.port} user={server.username}\n"
            "[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\n"
            # Or a lone client would get the same connection each time, and notice nothing.
            "server_round_robin = 1\n"
        )
        with subprocess.Popen([program, "-q", "pgbouncer.ini"], cwd=folder, user=owner) as process:
            try:
                while not _is_listening(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.005)
                yield f"postgresql://{server.username}@127.0.0.1:{port}/postgres"
            finally:
                process.kill()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _owner():
    """PostgreSQL and PgBouncer refuse to run as root."""
    return "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
