"""The demo in headless Chromium, driven as a newcomer would drive it."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.postgres import unavailable

PHONE = {"width": 390, "height": 700}
DESKTOP = {"width": 1100, "height": 900}
CHANNEL, THREAD, DM = "#card-table", "#side-table", "@Satti"


@contextmanager
def demo(*arguments):
    """Yields its address."""
    command = [sys.executable, "-m", "bot", "demo", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            try:
                process.wait(timeout=30)
            finally:
                process.kill()
    # Windows has no SIGTERM, and kills it.
    assert process.returncode == 0 or sys.platform == "win32"


def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or unavailable("Chromium")


@contextmanager
def page_at(address, viewport=PHONE, scale=1, theme="dark"):
    """Opens as Guest, in the channel."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        page = browser.new_page(viewport=viewport, device_scale_factor=scale, color_scheme=theme)
        page.goto(address)
        page.wait_for_selector("body[data-viewer]")
        yield page
        browser.close()


def view_as(page, person):
    """Guest, Friend, Sara or Ali."""
    page.locator("#people").get_by_role("button", name=person).click()
    page.wait_for_selector(f"body[data-viewer={person}]")


def go_to(page, place):
    _open_drawer(page)
    page.locator("#places button", has_text=place).click()
    page.locator("#where", has_text=place).wait_for()


def set_language(page, code):
    """Of the Discord app of whoever is looking."""
    _open_drawer(page)
    page.locator("#language").select_option(code)
    page.keyboard.press("Escape")


def set_theme(page, theme):
    page.emulate_media(color_scheme=theme)


def send(page, line):
    """Pastes a command or a chat message, and presses Enter."""
    page.locator("#line").fill(line)
    page.keyboard.press("Enter")


def tap(page, label):
    """The newest enabled button with this label, or matching this pattern."""
    buttons(page.locator("#chat"), label).last.click()


def buttons(within, label):
    """The enabled ones, by their text alone, as the name of a card's has its emoji's too."""
    if isinstance(label, str):
        label = re.compile(f"^ ?{re.escape(label)}$")
    return within.get_by_role("button", disabled=False).filter(has_text=label)


def pick(page, *labels, menu=None):
    """From the newest menu, or the newest whose placeholder includes `menu`."""
    page.locator("#chat").get_by_role("combobox", name=menu).last.click()
    for label in labels:
        page.locator("#sheet").get_by_role("option", name=label).first.click()
    if page.locator("#confirm").is_visible():
        page.locator("#confirm").click()
    expect(page.locator("#sheet")).to_be_hidden()


def messages(page, text=None):
    return page.locator("#messages article").filter(has_text=text)


def _open_drawer(page):
    if not page.locator("#drawer").is_visible():
        page.locator("#open-drawer").click()
