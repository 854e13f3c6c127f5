"""The table's page in a tab of headless Chromium, used as a player would use it."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from tests.postgres import unavailable
from tests.process.host import eventually

SMALL, SIDEWAYS, TABLET, DESKTOP = (360, 640), (640, 360), (820, 1180), (1280, 800)
AXE = Path(__file__).parents[2] / ".ci/js/node_modules/axe-core/axe.min.js"

# Counts the notes that are played, as nothing can be heard.
COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
"""
# Names whatever a player would have to scroll to, or could not tap in its middle.
OUT_OF_REACH = """() => {
    const faults = [];
    const inside = (part, whole) => part.left >= whole.left - 1 && part.right <= whole.right + 1
        && part.top >= whole.top - 1 && part.bottom <= whole.bottom + 1;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const panel = document.querySelector("#panel:not([hidden])");
    for (const each of (panel ?? room).querySelectorAll("button, .card, .seat, .place, tr")) {
        const box = each.getBoundingClientRect();
        const whole = each.closest("#felt, #panel")?.getBoundingClientRect() ?? screen;
        const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        const covered = each.matches("button, .seat") && !each.contains(hit);
        if (box.width && (covered || !inside(box, whole) || !inside(box, screen))) {
            faults.push(each.outerHTML.slice(0, 120));
        }
    }
    return faults;
}"""


def _middle(box):
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Tab:
    """`faults` gathers script errors, breaches of the content policy and outside requests."""

    def __init__(self, page, origin):
        self.page, self.faults = page, []
        self.version = None
        self.moves_sent = []
        page.on("pageerror", self._note_fault)
        page.on("console", lambda said: "Policy" in said.text and self._note_fault(said.text))
        page.on("request", lambda sent: sent.url.startswith(origin) or self._note_fault(sent.url))
        page.on("websocket", self._listen)

    def _note_fault(self, fault):
        self.faults.append(fault)

    def _listen(self, socket):
        def received(frame):
            self.version = json.loads(frame).get("version", self.version)

        def sent(frame):
            if (request := json.loads(frame))["do"] == "move":
                self.moves_sent.append(request["move"])

        socket.on("framereceived", received)
        socket.on("framesent", sent)

    def __call__(self, selector):
        return self.page.locator(selector)

    def card(self, code):
        return self(f'[data-card="{code}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}")).first

    async def hand(self, which=""):
        return await self(f"[data-card]{which}").evaluate_all(
            "cards => cards.map(card => card.dataset.card)"
        )

    async def catch_up(self, table):
        """Wait until it shows this version of the table."""

        async def has_it():
            assert self.version == table.version

        await eventually(has_it)

    async def says(self, text):
        await expect(self("#prompt")).to_contain_text(text)

    async def drag(self, card, to):
        await self.card(card).first.drag_to(to, force=True, steps=3)

    async def drag_by_finger(self, card, to):
        screen = await self.page.context.new_cdp_session(self.page)
        start, end = [_middle(await each.bounding_box()) for each in (self.card(card), to)]
        for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
            await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def switch(self, name):
        await self.button("Menu").click()
        await self.page.get_by_role("switch", name=name).click()
        await self.page.keyboard.press("Escape")

    async def out_of_reach(self, sizes=(DESKTOP, TABLET, SIDEWAYS, SMALL)):
        faults = []
        for width, height in sizes:
            await self.page.set_viewport_size({"width": width, "height": height})
            await self.page.evaluate("new Promise(requestAnimationFrame)")
            faults += [(width, fault) for fault in await self.page.evaluate(OUT_OF_REACH)]
        return faults

    async def barriers(self):
        """What axe-core finds against WCAG 2.2 AA and its own best practices."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text("utf-8") if AXE.exists() else unavailable("axe"))
        found = await self.page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
        return [
            (rule["id"], node["html"]) for rule in found["violations"] for node in rule["nodes"]
        ]
