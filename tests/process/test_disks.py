"""On a host that wipes its disk, an SQLite database must be on a volume."""

import pytest

pytestmark = pytest.mark.posix("reads Linux's table of mounts")

MOUNTS = r"""overlay / overlay rw 0 0
/dev/vda /tmp ext4 rw 0 0
/dev/vda /app ext4 rw 0 0
tmpfs /dev/shm tmpfs rw 0 0
/dev/vda /app/storage ext4 rw 0 0
/dev/vdb /data ext4 rw 0 0
tmpfs /data/scratch tmpfs rw 0 0
tmpfs /srv ramfs rw 0 0
server:/export /srv nfs rw 0 0
/dev/vdc /mnt/our\040club ext4 rw 0 0
"""


@pytest.fixture
def mounts(tmp_path_factory, monkeypatch):
    (file := tmp_path_factory.mktemp("proc") / "mounts").write_text(MOUNTS)
    monkeypatch.setattr("bot.cli.disks._MOUNTS", file)
    return file


async def is_refused(offline, database):
    return "wipes its disk" in (await offline("doctor", database=database))[1]


@pytest.mark.parametrize(
    ("variable", "advice"),
    [
        ("DYNO", "Heroku Postgres"),
        ("DYNO", "dokku storage:mount"),
        ("RAILWAY_REPLICA_ID", "On Railway"),
        ("RENDER", "On Render"),
        ("FLY_MACHINE_ID", "On Fly.io"),
        ("K_SERVICE", "On Cloud Run"),
        ("CLOUD_RUN_WORKER_POOL", "On Cloud Run"),
        ("KOYEB_INSTANCE_ID", "On Koyeb"),
    ],
)
async def test_run_exits_2_before_it_makes_a_file_or_logs_in(discord, host, variable, advice):
    status, output = await host.command("run", SATTI_DATABASE="", **{variable: "worker.1"})
    assert status == 2
    assert advice in output
    assert (discord.requests, list(host.folder.iterdir())) == ([], [])


async def test_doctor_counts_it_as_a_problem(online, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    monkeypatch.setenv("DOKKU_APP_TYPE", "herokuish")
    status, output = await online("doctor")
    assert (status, "Token: accepted" in output) == (2, True)
    assert ("dokku storage:mount" in output, "Heroku" in output) == (True, False)


@pytest.mark.parametrize(
    ("folder", "refused"),
    [
        *((each, True) for each in ("/app", "/tmp", "/dev/shm", "/data/scratch", "/data2")),
        *((each, False) for each in ("/data", "/data/a", "/app/storage", "/srv", "/mnt/our club")),
    ],
)
async def test_only_a_mount_that_lasts_is_a_volume(offline, mounts, monkeypatch, folder, refused):
    monkeypatch.setenv("DYNO", "worker.1")
    assert await is_refused(offline, f"{folder}/satti.db") == refused


async def test_the_working_directory_can_be_the_volume(host, offline, mounts, monkeypatch):
    monkeypatch.setenv("FLY_MACHINE_ID", "1")
    assert await is_refused(offline, "satti.db")
    mounts.write_text(f"{MOUNTS}/dev/vdd {host.folder.resolve()} ext4 rw 0 0\n")
    assert not await is_refused(offline, "satti.db")


async def test_a_link_can_lead_to_the_volume(host, offline, mounts, monkeypatch):
    monkeypatch.setenv("FLY_MACHINE_ID", "1")
    (host.folder / "satti.db").symlink_to("/data/satti.db")
    assert not await is_refused(offline, "satti.db")


async def test_railway_is_believed_about_its_volume(host, offline, mounts, monkeypatch):
    monkeypatch.setenv("RAILWAY_REPLICA_ID", "1")
    monkeypatch.setenv("RAILWAY_VOLUME_MOUNT_PATH", str(host.folder / "kept"))
    assert await is_refused(offline, "satti.db")
    assert not await is_refused(offline, "kept/satti.db")
