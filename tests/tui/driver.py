"""Drives the real app through Textual's pilot, as a player would: by keys, clicks and the screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from tui.actions import Press
from tui.screens.picker import Picker
from tui.screens.play import Play
from tui.screens.session import UserProfile
from tui.shell.app import Spielkiste
from tui.store.database import Database
from tui.store.seats import Terms, read_seats
from tui.table.host import Host
from tui.table.thinker import Thinker


def new_host(folder=None):
    return Host(Database(folder), Thinker(seconds=0.02))


class Player:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def page(self):
        return self.app.session.page

    @property
    def match(self):
        return self.page.table.match

    @property
    def lines(self):
        surface = self.app.surface
        return [surface.render_line(y).text for y in range(surface.canvas.height)]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def settle(self):
        """Until the app has taken all input, and painted. Much quicker than the pilot's own pause."""
        for _ in range(2):
            done = asyncio.Event()
            if self.app.call_later(done.set):
                await asyncio.wait_for(done.wait(), 20)
        if self.app._exception:
            raise self.app._exception

    async def press(self, *keys):
        """All in one go, as on a slow link."""
        for key in keys:
            character = key if len(key) == 1 else {"space": " "}.get(key)
            self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))
        await self.settle()

    async def type(self, text):
        await self.press(*("enter" if character == "\n" else character for character in text))

    async def click(self, x, y):
        self.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
        await self.settle()

    async def click_text(self, text):
        """The last place that shows it."""
        rows = [y for y, line in enumerate(self.lines) if text in line]
        assert rows, f"{text!r} is not on the screen:\n{self.text}"
        await self.click(self.lines[rows[-1]].index(text), rows[-1])

    async def click_on(self, action, value=None):
        """The middle of whatever was drawn for this action, such as `("field", "c3")`."""
        links = [rect for rect, press in self.app.surface.canvas.links if press == Press(action, value)]
        assert links, f"nothing on the screen is {action} {value}:\n{self.text}"
        await self.click(*links[-1].middle)

    async def until(self, holds, seconds=30):
        try:
            async with asyncio.timeout(seconds):
                while not holds():
                    await asyncio.sleep(0.005)
                    await self.settle()
        except TimeoutError:
            raise AssertionError(f"still waiting at:\n{self.text}") from None
        await self.settle()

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
            await self.click_on("field", field)
            assert not self.page.complaint
        assert self.match.plies[played].text == text


@asynccontextmanager
async def running(first=Picker, *, host=None, size=(80, 24), **profile):
    """`profile` is as for `UserProfile`: user, language, depth, ascii_only, and so on. Nothing is animated."""
    own_host = host or new_host()
    app = Spielkiste(own_host, UserProfile(**{"animated": False} | profile), first)
    try:
        async with app.run_test(size=size) as pilot:
            player = Player(app, pilot)
            await player.settle()
            yield player
    finally:
        if host is None:
            own_host.close()


def playing(
    game, players="Anna,Ben", *, dice="program", options=None, seed=1, position=None, moves=(), **more
):
    def first(session):
        seats, terms = read_seats(players.split(","), session.user), Terms(dice, session.user)
        table = session.host.new_table(game, seats, terms, options, seed=seed, position=position, moves=moves)
        return Play(session, table)

    return running(first, **more)
