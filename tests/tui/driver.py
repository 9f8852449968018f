"""Drives the real app through Textual's pilot, as a player would: by keys, clicks and the screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from tui.actions import PickField
from tui.model.seats import LOCAL, Terms, read_seats
from tui.screens.dialogs.dialog import Dialog
from tui.screens.learning.practice import PracticeScreen
from tui.screens.page import Page
from tui.screens.routes import SitDown
from tui.session import UserProfile
from tui.shell.app import Spielkiste
from tui.shell.drivers import resized
from tui.store.database import Database
from tui.table.host import Host
from tui.thinking.thinker import Thinker
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.preview import Preview


def new_host(folder=None):
    return Host(Database(folder), Thinker(seconds=0.02))


def reply(table, user, *, agreed):
    """To the question that is open."""
    table.proposals.reply(user, table.proposals.open.id, agreed=agreed)


def key_event(key):
    if len(key) == 1:
        return events.Key("space" if key == " " else _character_to_key(key), key)
    return events.Key(key, " " if key == "space" else None)


def mouse_event(kind, x, y, button=1):
    return kind(None, x, y, 0, 0, button, False, False, False)


class Player:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def page(self):
        return [screen for screen in self.app.screen_stack if isinstance(screen, Page)][-1]

    @property
    def dialogs(self):
        return [screen for screen in self.app.screen_stack if isinstance(screen, Dialog)]

    @property
    def match(self):
        return self.page.exercise.match if isinstance(self.page, PracticeScreen) else self.page.table.match

    @property
    def lines(self):
        """As they were sent to the terminal."""
        return ["".join(glyph for glyph, _ in row) for row in self.app.output.rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def links(self):
        """All that the painters have linked, each with its place on the screen."""
        return [
            (rect._replace(x=rect.x + widget.region.x, y=rect.y + widget.region.y), press)
            for widget in self.page.query(CanvasWidget)
            if widget.region
            for rect, press in widget.canvas.links
        ]

    def pressed(self, x, y):
        return next((press for rect, press in reversed(self.links) if rect.holds(x, y)), None)

    async def wait_idle(self):
        """Until the app has taken all input that it can, and painted. Much quicker than the pilot's pause."""
        self.app.redraw()
        resting = asyncio.ensure_future(self.app.gate.resting.wait())
        async with asyncio.timeout(30):
            while not (resting.done() or self.app._exit):
                await asyncio.wait([resting], timeout=0.05)
        resting.cancel()
        if self.app._exception:
            raise self.app._exception

    async def send(self, *input):
        """All in one go, as on a slow link."""
        for event in input:
            self.app.take_input(event)
        await self.wait_idle()

    async def press(self, *keys):
        await self.send(*map(key_event, keys))

    async def type(self, text):
        await self.press(*("enter" if character == "\n" else character for character in text))

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def click(self, x, y):
        await self.send(mouse_event(events.MouseDown, x, y), mouse_event(events.MouseUp, x, y))

    def place_of(self, text):
        """The last place that shows it."""
        rows = [y for y, line in enumerate(self.lines) if text in line]
        assert rows, f"{text!r} is not on the screen:\n{self.text}"
        return self.lines[rows[-1]].index(text), rows[-1]

    async def click_text(self, text):
        await self.click(*self.place_of(text))

    async def click_on(self, wanted):
        """The middle of whatever was drawn for this, or else its key in the footer."""
        if links := [rect for rect, press in self.links if press == wanted and rect.width and rect.height]:
            x, y = links[-1].middle
            is_covered = self.pressed(x, y) != wanted  # by the bracket of the cursor beside it
            await self.click(links[-1].x if is_covered else x, y)
            return
        keys = [key for key in self.app.screen.key_bar.keys if key.press == wanted]
        assert keys, f"nothing on the screen is {wanted}:\n{self.text}"
        await self.click_text(keys[0].text)

    async def menu_labels(self):
        """Of the open menu, with all that is behind its row "More". Closes it."""
        labels, more = [], self.page.words("menu.more")
        while True:
            rows = [row.text for row in self.app.screen.choices.rows]
            assert len(rows) <= 12
            labels += [text for text in rows if text != more]
            if more not in rows:
                await self.press("escape")
                return labels
            await self.click_text(more)

    async def choose_in_menu(self, label):
        """In the open menu, or behind its row "More"."""
        while not any(label in row.text for row in self.app.screen.choices.rows):
            await self.click_text(self.page.words("menu.more"))
        await self.click_text(next(row.text for row in self.app.screen.choices.rows if label in row.text))

    async def resize(self, columns, rows):
        self.app.post_message(resized(columns, rows))
        await self.wait_idle()

    async def go(self, route):
        self.app.post_message(route)
        await self.wait_idle()

    async def previewed(self):
        await self.until(lambda: not self.page.query_one(Preview).is_behind)

    async def until(self, holds, seconds=30):
        try:
            async with asyncio.timeout(seconds):
                while not holds():
                    await asyncio.sleep(0.005)
                    await self.wait_idle()
        except TimeoutError:
            raise AssertionError(f"still waiting at:\n{self.text}") from None
        await self.wait_idle()

    async def sees(self, text):
        await self.until(lambda: text in self.text, seconds=10)

    async def own_turn(self):
        """Waits for the others. False when the game is over."""
        await self.until(lambda: self.match.over or self.page.player.may_move)
        return not self.match.over

    def steps_of(self, text):
        return self.match.rules.steps(self.match.state, self.match.read(text).move)

    async def move_by_keys(self, text):
        """On a board, with Tab and Enter alone."""
        steps, played, view = self.steps_of(text), len(self.match.plies), self.page.view
        while len(self.match.plies) == played:
            rest = steps[len(view.selection.chosen) :] or steps[-1:]
            wanted = rest[0] if rest[0] in view.stops() else rest[-1]
            assert wanted in view.stops(), f"Tab does not reach {wanted} for {text}"
            while view.cursor != wanted:
                await self.press("tab")
            await self.press("enter")
            assert not self.page.complaint
        assert self.match.plies[played].text == text

    async def move_by_mouse(self, text):
        steps, played = self.steps_of(text), len(self.match.plies)
        for field in steps:
            await self.click_on(PickField(field))
            assert not self.page.complaint
        assert self.match.plies[played].text == text


@asynccontextmanager
async def running(first=None, *, host=None, size=(80, 24), **profile):
    """`first` is a route. `profile` is as for `UserProfile`. Nothing is animated."""
    own_host = host or new_host()
    app = Spielkiste(own_host, UserProfile(**{"animated": False} | profile), first)
    try:
        async with app.run_test(size=size) as pilot:
            player = Player(app, pilot)
            await player.wait_idle()
            yield player
    finally:
        if host is None:
            own_host.close()


@asynccontextmanager
async def playing(
    game, players="Anna,Ben", *, dice="program", options=None, seed=1, position=None, moves=(), **more
):
    host, user = more.pop("host", None), more.get("user", LOCAL)
    own_host, seats = host or new_host(), read_seats(players.split(","), user)
    try:
        table = own_host.new_table(
            game, seats, Terms(dice, user), options, seed=seed, position=position, moves=moves
        )
        async with running(SitDown(table), host=own_host, **more) as player:
            yield player
    finally:
        if host is None:
            own_host.close()
