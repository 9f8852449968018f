"""The room in a real Chromium, and what a guest sees and does there."""

import asyncio
import re
import shutil
import time
from contextlib import asynccontextmanager

from playwright.async_api import Error, async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}

# Playwright adds --no-sandbox itself.
_QUIET = ("disable-gpu", "disable-quic", "no-first-run", "disable-background-networking")
_QUIET += ("disable-component-update", "disable-sync")
_READ_SCREEN = """async () => {
    const script = document.querySelector("script[type=module]");
    if (!script || !document.getElementById("veil").hidden) return document.body.innerText;
    const { terminal } = await import(script.src);
    const row = (_, y) => terminal.buffer.active.getLine(y).translateToString(false, 0, terminal.cols);
    return Array.from({ length: terminal.rows }, row).join("\\n");
}"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(
            executable_path=CHROMIUM, args=[f"--{flag}" for flag in _QUIET]
        )


class Tab:
    """`asked` has the address of every request, and `faults` what the page's scripts or policy reported."""

    def __init__(self, page):
        self.page, self.text, self.asked, self.faults = page, "", [], []
        page.on("request", lambda request: self.asked.append(request.url))
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))

    @classmethod
    async def open(cls, browser, link, device, **more):
        """In a browser that knows nobody."""
        options = {"locale": "en-GB", "reduced_motion": "reduce"} | device | more
        tab = cls(await (await browser.new_context(**options)).new_page())
        await tab.page.goto(link)
        return tab

    async def answer(self, **fields):
        for name, text in fields.items():
            await self.page.fill(f"[name={name}]", text)
        async with self.page.expect_navigation():
            await self.page.click("form button")

    async def join(self, name, **more):
        """Under a new name. Gives its rejoin code."""
        await self.answer(name=name, **more)
        code = await self.page.inner_text("code")
        await self.page.click("a.button")
        await self.until(lambda: "Menu" in self.lines[-1] or "Menü" in self.lines[-1])
        return code

    @property
    def lines(self):
        return self.text.split("\n")

    @property
    def is_filled(self):
        """Whether the app is laid out for this window: its title bar ends at the edge."""
        return self.lines[0][-2:-1].strip() != "" and "Menu" in self.lines[-1]

    async def until(self, holds):
        """`text` is then the terminal's, or the page's if something else lies over it."""
        end = time.monotonic() + 60
        while True:
            try:
                self.text = await self.page.evaluate(_READ_SCREEN)
            except Error:  # the page is being replaced
                self.text = ""
            if holds():
                return
            assert time.monotonic() < end, f"still waiting at:\n{self.text}\n{self.faults}"
            await asyncio.sleep(0.03)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def types(self, keys, then_sees):
        await self.page.keyboard.type(keys)
        await self.sees(then_sees)

    async def point_of(self, column, row):
        box = await self.page.locator(".xterm-screen").bounding_box()
        return (
            box["x"] + (column + 0.5) * box["width"] / len(self.lines[0]),
            box["y"] + (row + 0.5) * box["height"] / len(self.lines),
        )

    async def cell_of(self, pattern):
        """Where its lowest match starts, once there is one."""
        await self.until(lambda: any(re.search(pattern, line) for line in self.lines))
        found = [(re.search(pattern, line), row) for row, line in enumerate(self.lines)]
        return [(match.start(), row) for match, row in found if match][-1]

    async def tap_at(self, column, row):
        await self.page.touchscreen.tap(*await self.point_of(column, row))

    async def taps(self, pattern, then_sees):
        await self.tap_at(*await self.cell_of(pattern))
        await self.sees(then_sees)

    async def swipe(self, column, row, to_row):
        finger = await self.page.context.new_cdp_session(self.page)
        for kind, at in (("touchStart", row), ("touchMove", (row + to_row) / 2), ("touchMove", to_row)):
            x, y = await self.point_of(column, at)
            await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        await finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def has_keyboard(self):
        """Whether a phone would show one."""
        return await self.page.evaluate("document.activeElement.id === 'typing'")
