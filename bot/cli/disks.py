"""Refusing an SQLite database that the host would wipe."""

import os
import re
from pathlib import Path

from bot.cli import Problem
from bot.storage import schema

_MOUNTS = Path("/proc/self/mounts")
_IN_MEMORY = ("tmpfs", "ramfs", "devtmpfs")

_OR_POSTGRES = "and point SATTI_DATABASE into it, or set that to a postgresql:// URL."
_ON_HEROKU = "On Heroku, add Heroku Postgres, which sets DATABASE_URL, and unset SATTI_DATABASE."
_ON_DOKKU = f"On Dokku, add a volume with dokku storage:mount {_OR_POSTGRES}"
_HOSTS = {
    # Both hosts set DYNO, and since its release 0.38 Dokku may set nothing of its own.
    ("DYNO",): f"{_ON_HEROKU} {_ON_DOKKU}",
    # Those of a deployment, as `railway run` sets a project's variables on one's own computer.
    ("RAILWAY_REPLICA_ID", "RAILWAY_DEPLOYMENT_ID"): f"On Railway, attach a volume {_OR_POSTGRES}",
    ("RENDER", "RENDER_INSTANCE_ID"): f"On Render, add a disk {_OR_POSTGRES}",
    ("FLY_MACHINE_ID", "FLY_ALLOC_ID"): f"On Fly.io, mount a volume in fly.toml {_OR_POSTGRES}",
    ("KOYEB_INSTANCE_ID",): f"On Koyeb, attach a volume {_OR_POSTGRES}",
    ("K_SERVICE", "CLOUD_RUN_JOB", "CLOUD_RUN_WORKER_POOL"): (
        "On Cloud Run or Knative, set SATTI_DATABASE to a postgresql:// URL."
    ),
}
"""What to do on each host, by the variables that it sets."""


def require_lasting_disk(location: str) -> None:
    """Raise Problem if this host wipes its disk and the database is a file on that disk."""
    advice = _advice_for_this_host()
    if advice and schema.is_file(location) and not _is_on_a_volume(location):
        raise Problem(
            f"This host wipes its disk at each deploy, if not sooner, and {location} is not on a "
            f"volume, so every match, rating and house rule would be lost. {advice}"
        )


def _advice_for_this_host() -> str | None:
    if "DYNO" in os.environ and any(name.startswith("DOKKU_") for name in os.environ):
        return _ON_DOKKU
    return next((advice for names, advice in _HOSTS.items() if any(map(os.getenv, names))), None)


def _is_on_a_volume(location: str) -> bool:
    file = Path(os.path.realpath(location))
    if (volume := os.getenv("RAILWAY_VOLUME_MOUNT_PATH")) and file.is_relative_to(volume):
        return True
    try:
        mounts = _mounts()
    except OSError:
        # With no way to tell, a refusal could stop a bot whose database is safe.
        return True
    # A host may mount these itself, and they still come and go with the container.
    wiped = ("/", "/tmp", "/app") if "DYNO" in os.environ else ("/", "/tmp")
    point = next((str(path) for path in (file, *file.parents) if str(path) in mounts), "/")
    return point not in wiped and mounts[point] not in _IN_MEMORY


def _mounts() -> dict[str, str]:
    """Return the kind of file system at each mount point. A later mount hides an earlier one."""
    mounts = {}
    for line in _MOUNTS.read_bytes().splitlines():
        _device, point, kind, *_ = os.fsdecode(line).split(" ")
        # A space is written as \040.
        mounts[re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), point)] = kind
    return mounts
