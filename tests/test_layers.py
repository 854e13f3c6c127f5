"""What import-linter cannot see of the architecture."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The daily's and the tournament's own code, and the places that store, key or dispatch on them.
MAY_ASK = (
    "bot/competitions/",
    "bot/storage/",
    "bot/screens/table/wording/",
    "bot/tables/service.py",
    "bot/app/",
    "cogs/support/panels.py",
)


def test_no_shared_code_asks_which_kind_of_table_it_has():
    asking = {
        path.relative_to(ROOT).as_posix()
        for package in ("bot", "cogs")
        for path in (ROOT / package).rglob("*.py")
        if re.search(r"setup\.(daily|fixture)\b", path.read_text("utf-8"))
    }
    assert "bot/screens/table/wording/__init__.py" in asking
    assert not {path for path in asking if not path.startswith(MAY_ASK)}
