"""A URL that asks for channel binding reaches only a server whose certificate is verified."""

import shutil
import subprocess

import pytest

from bot.storage.database import BadDatabase
from tests.postgres import running_server, unavailable

NEON = "sslmode=require&channel_binding=require"


def openssl(*arguments):
    program = shutil.which("openssl") or unavailable("OpenSSL")
    subprocess.run([program, *arguments], check=True, capture_output=True)


def certificate(folder, name):
    """Makes a self-signed one for 127.0.0.1, with its key beside it."""
    file = folder / f"{name}.pem"
    openssl(
        *("req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
        *("-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"),
        *("-out", file, "-keyout", file.with_suffix(".key")),
    )
    return file


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    return certificate(tmp_path_factory.mktemp("ours"), "ours")


@pytest.fixture(scope="module")
def url(ours):
    with running_server(certificate=ours) as server:
        yield server.new_database()


@pytest.fixture(autouse=True)
def other_roots(tmp_path, monkeypatch):
    """The system's roots do not vouch for the server unless a test says so."""
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate(tmp_path, "other")))


async def is_encrypted(database):
    return (await database.fetch("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))[0][0]


@pytest.mark.parametrize("query", [NEON, "channel_binding=require", "sslrootcert=system"])
async def test_the_systems_roots_decide(connect, url, ours, monkeypatch, query):
    with pytest.raises(BadDatabase, match=r"could not be verified .* sslrootcert="):
        await connect(f"{url}?{query}")
    monkeypatch.setenv("SSL_CERT_FILE", str(ours))
    assert await is_encrypted(await connect(f"{url}?{query}"))


async def test_the_name_is_verified_too(connect, url, ours):
    with pytest.raises(BadDatabase, match="not valid for 'localhost'"):
        await connect(f"{url.replace('127.0.0.1', 'localhost')}?{NEON}&sslrootcert={ours}")


async def test_sslrootcert_takes_the_place_of_the_systems_roots(
    connect, url, ours, tmp_path, monkeypatch
):
    assert await is_encrypted(await connect(f"{url}?{NEON}&sslrootcert={ours}"))
    monkeypatch.setenv("SSL_CERT_FILE", str(ours))
    with pytest.raises(BadDatabase, match="could not be verified"):
        await connect(f"{url}?{NEON}&sslrootcert={tmp_path / 'other.pem'}")


async def test_so_does_the_root_file_that_libpq_looks_for(connect, url, ours, tmp_path):
    (tmp_path / ".postgresql").mkdir()
    shutil.copy(ours, tmp_path / ".postgresql" / "root.crt")
    assert await is_encrypted(await connect(f"{url}?{NEON}"))


async def test_the_environment_can_ask_and_the_url_outranks_it(connect, url, ours, monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    with pytest.raises(BadDatabase, match="could not be verified"):
        await connect(url)
    assert await is_encrypted(await connect(f"{url}?sslmode=require&channel_binding=prefer"))
    monkeypatch.setenv("PGSSLROOTCERT", str(ours))
    assert await is_encrypted(await connect(url))


@pytest.mark.posix("hashes a folder of certificates by making links")
async def test_a_system_with_no_file_of_roots_still_verifies(
    connect, url, ours, tmp_path, monkeypatch
):
    (roots := tmp_path / "roots").mkdir()
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(roots))
    with pytest.raises(BadDatabase, match="could not be verified"):
        await connect(f"{url}?{NEON}")
    shutil.copy(ours, roots)
    openssl("rehash", roots)
    assert await is_encrypted(await connect(f"{url}?{NEON}"))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (f"{NEON}&sslrootcert=missing.pem", "sslrootcert, missing.pem, .* PEM"),
        ("channel_binding=require&sslmode=disable", "Take one of them out"),
        ("channel_binding=required", "require, prefer or disable"),
    ],
)
async def test_a_mistake_is_explained(connect, url, query, cause):
    with pytest.raises(BadDatabase, match=cause):
        await connect(f"{url}?{query}")
