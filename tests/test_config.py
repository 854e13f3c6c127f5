"""Settings are read from files as people really save them."""

import os

import pytest

from bot.config import BadSettings, Settings, load_settings, unread_settings

TOKEN = "secret.token-value"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("SATTI_", "DISCORD_", "DATABASE_", "INVOCATION_ID")):
            monkeypatch.delenv(name)
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_is_read_in_any_form_of_unicode(folder, encoding, newline):
    lines = [
        f'DISCORD_TOKEN = "{TOKEN}"  ',
        "",
        "# café",
        "OTHER_PROGRAM=1",
        "not a setting",
        "SATTI_USER_RATE=",
        "export SATTI_PACE='2' # slow",
        r"SATTI_DATABASE=C:\new\${x}\José.db",
    ]
    (folder / "config.env").write_bytes(newline.join(lines).encode(encoding))
    settings = load_settings()
    assert (settings.token, settings.satti_pace, settings.satti_user_rate) == (TOKEN, 2, 30)
    assert settings.database == r"C:\new\${x}\José.db"


@pytest.mark.parametrize("name", ["config.env", ".env"])
@pytest.mark.parametrize(
    "second_line",
    [
        "SATTI_DATABASE=José.db".encode("cp1252"),
        "SATTI_DATABASE=club.db\r\n".encode("utf-16-le"),  # as PowerShell's >> adds it
    ],
)
def test_a_file_that_is_not_unicode_is_refused_with_how_to_save_it(folder, name, second_line):
    (folder / name).write_bytes(f"DISCORD_TOKEN={TOKEN}\n".encode() + second_line)
    with pytest.raises(BadSettings, match=f"^{name}, line 2, .* UTF-8") as bad:
        load_settings()
    assert TOKEN not in str(bad.value)


@pytest.mark.parametrize(("name", "system"), [("Jos\udce9.db", "utf-8"), ("José.db", "ascii")])
def test_a_name_that_the_system_cannot_write_is_refused(monkeypatch, name, system):
    monkeypatch.setenv("SATTI_DATABASE", name)
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: system)
    with pytest.raises(BadSettings, match=r"^SATTI_DATABASE: .*LANG=C\.UTF-8"):
        load_settings()


def test_the_environment_outranks_config_env_which_outranks_dot_env(folder, monkeypatch):
    (folder / ".env").write_text("SATTI_PACE=1\nSATTI_USER_RATE=1\nSATTI_DATABASE=one.db")
    (folder / "config.env").write_text("SATTI_PACE=2\nSATTI_USER_RATE=2\nSATTI_DATABASE=")
    monkeypatch.setenv("SATTI_PACE", '"3"\r')
    settings = load_settings()
    assert (settings.satti_pace, settings.satti_user_rate, settings.database) == (3, 2, "one.db")


def test_the_database_is_ours_then_the_hosts_then_a_file(monkeypatch):
    assert load_settings().database == "satti.db"
    monkeypatch.setenv("DATABASE_URL", "postgres://host")
    assert load_settings().database == "postgres://host"
    monkeypatch.setenv("SATTI_DATABASE", "mine.db")
    assert load_settings().database == "mine.db"


@pytest.mark.parametrize(("given", "meant"), [("~/a.db", "/home/sara/a.db"), ("~a.db", "~a.db")])
def test_a_tilde_is_the_home_folder_if_it_can_be(monkeypatch, given, meant):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, "/home/sara")
    monkeypatch.setenv("SATTI_DATABASE", given)
    assert load_settings().database == meant


@pytest.mark.parametrize("url", ["https://example.org", "http://example.org/a?b=c#d", None])
def test_the_privacy_policy_is_optional_and_kept_as_it_was_typed(monkeypatch, url):
    monkeypatch.setenv("SATTI_PRIVACY_URL", f'"{url or ""}"')
    assert load_settings().satti_privacy_url == url


def test_processes_share_the_request_limit_by_their_shards(monkeypatch):
    monkeypatch.setenv("SATTI_SHARD_COUNT", "4")
    monkeypatch.setenv("SATTI_SHARD_IDS", "0, 1")
    settings = load_settings()
    assert (settings.satti_shard_ids, settings.request_share) == ((0, 1), 25)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"SATTI_PACE={TOKEN}", "SATTI_PACE: Input should be a valid number"),
        ("SATTI_PACE=nan", "SATTI_PACE"),
        ("SATTI_USER_RATE=-1", "SATTI_USER_RATE"),
        ("SATTI_SHARD_IDS=0", "below SATTI_SHARD_COUNT"),
        ('SATTI_DATABASE="C:\\new.db"', "drop the quotes"),
        ('SATTI_DATABASE="cards.db', "closing any quote"),
        ("set SATTI_PACE=2", "write SATTI_PACE=value"),
        ("SATTI_HTTP=8080", "SATTI_HTTP: .* 127.0.0.1:8080"),
        ("SATTI_HTTP=true", "SATTI_HTTP: .* 127.0.0.1:8080"),
        ("SATTI_HTTP=localhost:80800", "SATTI_HTTP: .* port"),
        ("SATTI_HTTP=http://localhost:8080/", "SATTI_HTTP: .* port"),
        ("SATTI_WEB=8000", "SATTI_WEB: .* port"),
        ("SATTI_WEB=0.0.0.0:8000", "needs SATTI_WEB_URL"),
        ("SATTI_WEB=localhost:8000\nSATTI_HTTP=127.0.0.1:8000", "different ports"),
        ("SATTI_WEB_URL=cards.example.org", "SATTI_WEB_URL: .* https://"),
        ("SATTI_WEB_URL=http://cards.example.org", "SATTI_WEB_URL: .* https://"),
        ("SATTI_WEB_URL=http://localhost.example.org", "SATTI_WEB_URL: .* https://"),
        ("SATTI_WEB_URL=https://example.org/cards", "SATTI_WEB_URL: .* no path"),
        ("SATTI_WEB_URL=https://example.org/?a=/", "SATTI_WEB_URL: .* no path"),
        (f"SATTI_WEB_URL=https://me:{TOKEN}@example.org", "SATTI_WEB_URL: .* https://"),
        ("SATTI_WEB_URL=https://example.org;script-src", "SATTI_WEB_URL: .* https://"),
        ("SATTI_WEB_URL=https://*.example.org", "SATTI_WEB_URL: .* https://"),
        ("SATTI_PRIVACY_URL=example.org/privacy", "SATTI_PRIVACY_URL: .* https://"),
        ("SATTI_PRIVACY_URL=ftp://example.org", "SATTI_PRIVACY_URL: .* https://"),
        ("SATTI_PRIVACY_URL=https://example.org/our policy", "SATTI_PRIVACY_URL: .* spaces"),
        (f"SATTI_PRIVACY_URL=https://example.org:{TOKEN}", "SATTI_PRIVACY_URL: .* https://"),
        pytest.param(f"SATTI_PRIVACY_URL=https://example.org/{'a' * 500}", "512", id="long"),
    ],
)
def test_a_bad_setting_is_named_and_the_token_is_not(folder, line, cause):
    (folder / "config.env").write_text(f"DISCORD_TOKEN={TOKEN}\n{line}\n")
    with pytest.raises(BadSettings, match=cause) as bad:
        load_settings()
    assert TOKEN not in str(bad.value)


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("HTTPS://Cards.Example.org:443/", "https://cards.example.org"),
        ("https://ताश.example:8443", "https://xn--h2b0bxa.example:8443"),
        ("http://localhost:8000", "http://localhost:8000"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
    ],
)
def test_the_tables_address_is_spelt_as_a_browser_would(monkeypatch, written, origin):
    monkeypatch.setenv("SATTI_WEB", "0.0.0.0:8000")
    monkeypatch.setenv("SATTI_WEB_URL", written)
    settings = load_settings()
    assert (settings.web_address, settings.satti_web_url) == (("0.0.0.0", 8000), origin)


def test_the_table_is_not_served_unless_asked_and_needs_no_address_on_loopback(monkeypatch):
    assert load_settings().web_address is None
    monkeypatch.setenv("SATTI_WEB", "[::1]:8000")
    assert (load_settings().web_address, load_settings().satti_web_url) == (("::1", 8000), None)


def test_secrets_stay_out_of_repr(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("DATABASE_URL", f"postgres://me:{TOKEN}@host/db")
    assert TOKEN not in repr(load_settings())


@pytest.mark.parametrize(
    ("line", "name", "nearest"),
    [
        (f"SATTI_DATABSE={TOKEN}", "SATTI_DATABSE", "SATTI_DATABASE"),
        (f"export satti_db = {TOKEN}", "SATTI_DB", "SATTI_DATABASE"),
        (f"SATTI_TOKEN={TOKEN}", "SATTI_TOKEN", "DISCORD_TOKEN"),
        (f"SATI_PACE={TOKEN}", "SATI_PACE", "SATTI_PACE"),
        (f"SATTI-PACE={TOKEN}", "SATTI-PACE", "SATTI_PACE"),
        (f"set SATTI_SHARDS {TOKEN}", "SATTI_SHARDS", "SATTI_SHARD_IDS"),
    ],
)
def test_an_unknown_key_is_named_with_the_nearest_and_stops_nothing(folder, line, name, nearest):
    (folder / ".env").write_text(f"# A comment\n\n{line}\nSATTI_USER_RATE=7\n")
    assert unread_settings() == [
        f"{name}, in .env, is not a setting and is ignored. The nearest is {nearest}."
    ]
    assert load_settings().satti_user_rate == 7


def test_a_setting_without_its_equals_sign_is_named_but_not_quoted(folder):
    (folder / "config.env").write_text(f"SATTI_DATABASE:{TOKEN}\n")
    assert unread_settings() == [
        "SATTI_DATABASE, in config.env, is ignored. Write SATTI_DATABASE=value."
    ]


def test_what_belongs_to_other_programs_is_not_taken_for_a_mistake(folder, monkeypatch):
    (folder / ".env").write_text("#SATTI_OLD=1\nSATTI_PACE=\nDATABASE_URL2=x\nAPP=satti_bot\n")
    injected = {
        "SATTI_SERVICE_HOST": "10.0.0.11",
        "SATTI_SERVICE_PORT_HTTP": "80",
        "SATTI_PORT": "tcp://10.0.0.11:80",
        "SATTI_DB_PORT_5432_TCP_ADDR": "10.0.0.12",
        "SATTI_DB_NAME": "/worker/satti_db",
        "SATTI_DB_ENV_LANG": "C",
    }
    for name, value in injected.items():
        monkeypatch.setenv(name, value)
    assert unread_settings() == []
    monkeypatch.setenv("SATTI_PORT", "8080")
    assert unread_settings()[0].startswith("SATTI_PORT, in the environment, is not a setting")


@pytest.mark.parametrize(
    ("text", "limit"),
    [("# note\n" * 5000, "config.env is over 32 kB"), ("\nA=" + " " * 4000, "line 2, is over")],
    ids=["file", "line"],
)
def test_a_file_or_line_that_is_too_long_is_refused(folder, text, limit):
    (folder / "config.env").write_text(text)
    with pytest.raises(BadSettings, match=limit):
        load_settings()


def test_warnings_are_few_and_short_whatever_the_file_holds(folder):
    (folder / "config.env").write_text(f"SATTI_{'X' * 3000}=1\n" + "SATTI_PAEC=1\n" * 2000)
    notes = unread_settings()
    assert len("".join(notes)) < 2000
    assert notes[-1].startswith("More keys are ignored")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("club.db  # our scores", "club.db"),
        ("club.db\t#ours\r", "club.db"),
        ('"club.db"  # our "scores"', "club.db"),
        ("'club #1.db' # ours", "club #1.db"),
        ("“club.db” # ours", "club.db"),
        ("club#1.db", "club#1.db"),
        ("C# club.db", "C# club.db"),
        ("#1.db", "#1.db"),
        (r"C:\new\club.db", r"C:\new\club.db"),
        ("  # remark", "fallback.db"),
        ('""  # remark', "fallback.db"),
    ],
)
def test_a_value_reads_the_same_from_the_environment_as_from_a_file(
    folder, monkeypatch, written, meant
):
    (folder / ".env").write_text("SATTI_DATABASE=fallback.db")
    (folder / "config.env").write_text(f"SATTI_DATABASE={written}", "utf-8")
    assert load_settings().database == meant
    (folder / "config.env").unlink()
    monkeypatch.setenv("SATTI_DATABASE", written)
    assert load_settings().database == meant


@pytest.mark.parametrize("name", Settings.model_fields)
@pytest.mark.parametrize("remark", ["  # remark", "# remark"], ids=["docker", "systemd"])
def test_a_remark_alone_leaves_any_setting_unset(monkeypatch, name, remark):
    defaults = load_settings()
    monkeypatch.setenv(name.upper(), remark)
    assert load_settings() == defaults


@pytest.mark.parametrize(
    ("handed_over", "meant"),
    [
        ("club.db# our scores", "club.db"),  # from "club.db"  # our scores
        ("club.db#our scores", "club.db"),
        ("club#1.db  # our scores", "club#1.db"),
        ("#remark", "satti.db"),
        ("club#1.db", "club#1.db"),
        ('"C# club.db"', "C# club.db"),
    ],
)
def test_a_remark_is_found_where_systemd_drops_the_space(monkeypatch, handed_over, meant):
    monkeypatch.setenv("INVOCATION_ID", "1")
    monkeypatch.setenv("SATTI_DATABASE", handed_over)
    assert load_settings().database == meant


@pytest.mark.parametrize("value", [f'"{TOKEN}', f"{TOKEN}\nmore", f"{TOKEN}{' ' * 5000}."])
def test_a_value_that_no_line_could_hold_is_refused_in_the_environment(monkeypatch, value):
    monkeypatch.setenv("DISCORD_TOKEN", value)
    with pytest.raises(BadSettings, match=r"^DISCORD_TOKEN, in the environment") as bad:
        load_settings()
    assert TOKEN not in str(bad.value)


@pytest.mark.parametrize("name", ["SATTI_DATABASE", "DATABASE_URL"])
@pytest.mark.parametrize(("value", "meant"), [("club.db  # ours", "club.db"), ("# x", "satti.db")])
def test_a_database_with_the_remark_in_its_name_is_not_left_behind(
    folder, monkeypatch, name, value, meant
):
    monkeypatch.setenv(name, value)
    (folder / value).write_text("Our matches")
    with pytest.raises(BadSettings, match=f'"{value}".* rename it to "{meant}"'):
        load_settings()
    (folder / value).rename(meant)
    assert load_settings().database == meant
