"""The demo in headless Chromium, driven as a newcomer would drive it."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.postgres import unavailable

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1100, "height": 900}


@contextmanager
def demo(*arguments):
    """Yields the addresses of the table and of the DMs."""
    command = [sys.executable, "-m", "bot", "demo", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield [re.search(r"http\S+", process.stdout.readline())[0] for _ in range(2)]
        finally:
            process.terminate()
    assert process.returncode == 0


@contextmanager
def page_at(address, viewport, scale=1):
    chromium = (
        shutil.which("chromium") or shutil.which("chromium-browser") or unavailable("Chromium")
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport=viewport, device_scale_factor=scale)
        page.goto(address)
        yield page
        browser.close()
