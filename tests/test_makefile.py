"""The Makefile's choice of Python, under pyenv."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.postgres import unavailable

ROOT = Path(__file__).parents[1]
PROGRAMS = {
    # It lacks the version that .python-version names.
    "pyenv": """case $1 in
        version-name) test ! -f .python-version && echo 3.12.1;;
        versions) printf '3.12.1\\n3.13.0\\n';;
    esac""",
    "python3": 'echo "asked for $PYENV_VERSION"; exit 1',
}


@pytest.mark.posix("runs make and shell scripts")
def test_python_version_does_not_hide_the_pythons_that_pyenv_has(tmp_path):
    for name in "Makefile", ".python-version", "pyproject.toml", "requirements-dev.txt":
        shutil.copy(ROOT / name, tmp_path)
    for name, script in PROGRAMS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    made = subprocess.run(
        [shutil.which("make") or unavailable("make"), "install"],
        cwd=tmp_path,
        env={"PATH": f"{tmp_path}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert made.stdout == "asked for 3.12.1:3.12.1:3.13.0\n"
