"""The conversation: it tells what happens, asks for a line, and plays it."""

import asyncio
import math
import sys
from collections.abc import Callable, Iterable

from rules.games.dice.engine import DiceGame
from rules.notes import RefusalError
from tui.model.seats import LOCAL, name_key
from tui.plain.describe import describe, own_secret
from tui.table.faults import contained
from tui.table.host import Host
from tui.table.player_view import AnyPlayerView, PlayerView
from tui.table.table import Table
from tui.text.figures import clock_time
from tui.text.pages import rules_page
from tui.text.words import LANGUAGES, Words, yes_keys

_FEW_MOVES = 8  # so many are read out unasked
_LONGEST_LINE = 1000
_CLEAR_SCREEN = "\x1b[H\x1b[2J\x1b[3J"  # with the lines that have scrolled away
_COMMANDS = ("board", "moves", "undo", "redo", "hint", "rules", "help", "quit", "look", "resign")


class PlainSession:
    """The commands work in every language. At the end of the input the game stays saved."""

    def __init__(self, host: Host, table: Table, words: Words) -> None:
        self._host = host
        self._table = table
        self._player: AnyPlayerView = PlayerView(table, LOCAL, words)
        self._words = words
        self._moves_reported = len(table.match.plies)
        self._trouble: object = None
        self._has_looked = False
        self._changed = asyncio.Event()
        # Where two languages share a word, the user's own comes last and counts.
        self._commands = {
            spelling: name
            for speaker in (*map(Words, LANGUAGES), words)
            for name in _COMMANDS
            for spelling in speaker(f"plain.command.{name}").lower().split()
        }

    def run(self) -> None:
        # The loop runs only while the table works, so Ctrl+C meets a plain read.
        with asyncio.Runner() as runner:
            runner.run(self._begin())
            while not self._table.match.over:
                _say([self._clocks()])
                print(self._prompt(), flush=True)
                line = _read_line()
                self._host.catch_up()
                if not line or self._commands.get(line.strip().lower()) == "quit":
                    if self._may_leave():
                        print(self._words("plain.unsaved" if self._table.unsaved else "plain.saved"))
                        break
                else:
                    runner.run(self._handle_line(line.strip()))
            self._table.unsubscribe(self._report_changes)
        if self._table.match.over:
            _say([*self._describe(), self._player.result_text(), self._player.ladder_news()])
            while not self._may_leave():
                pass

    def _may_leave(self) -> bool:
        """Asks if moves would be lost. Nobody is left to ask at the end of the input."""
        self._host.catch_up()
        if not self._host.unsaved_games():
            return True
        print(self._words("plain.lose-moves"), flush=True)
        answer = _read_line()
        return not answer or _is_yes(answer)

    def _describe(self) -> list[str]:
        try:
            with contained(self._table.match.game):
                return list(describe(self._player))
        except RefusalError as refusal:
            return [self._words.refusal(refusal)]

    async def _begin(self) -> None:
        words, names, match = self._words, self._player.names, self._table.match
        _say([f"{words.title(match.game, match.options)}: {words.listed(names)}.", *self._help()])
        _say([self._player.ladder_news(), *self._describe()])
        self._table.subscribe(self._report_changes)
        self._report_changes()
        await self._wait_for_computer()

    def _help(self) -> list[str]:
        game, words = self._player.game, self._words
        wanted = {
            "plain.help": game.has_computer,
            "plain.help-free-sheet": not game.has_computer,
            "plain.help-leave": game.has_company and self._table.match.entry.players[-1] > 1,
            "plain.help-look": game.has_secrets and game.has_dice and self._player.shares_keyboard,
            "plain.help-join": game.each_alone,
        }
        return [words(key) for key, holds in wanted.items() if holds]

    def _report_changes(self) -> None:
        match, game, game_words = self._table.match, self._player.game, self._player.game_words
        if self._moves_reported != len(match.plies):
            self._cover()
        for index in range(self._moves_reported, len(match.plies)):
            ply = self._player.ply(index + 1)
            if ply.move is not None:
                _say([game_words.note("plain", game.spoken(ply.move))])
            _say([game_words.notes("event", self._player.events_of(index))])
        if self._moves_reported < len(match.plies) and self._player.is_on_turn:
            _say(own_secret(self._player))
        self._moves_reported = len(match.plies)
        database = self._host.database
        _say([game_words.note("notice", self._table.notice), game_words.note("trouble", database.news)])
        if database.trouble != self._trouble:
            _say([game_words.note("trouble", database.trouble) or self._words("trouble.over")])
        self._trouble, database.news = database.trouble, None
        self._changed.set()

    async def _wait_for_computer(self) -> None:
        while self._table.computer_to_move and not self._table.opponent.failed:
            self._changed.clear()
            await self._changed.wait()

    def _clocks(self) -> str:
        clock, names = self._table.clock, self._player.names
        if clock is None:
            return ""
        times = (f"{name} {clock_time(math.ceil(clock.left(seat)))}" for seat, name in enumerate(names))
        return self._words("plain.clocks", times=", ".join(times))

    def _prompt(self) -> str:
        player, game_words = self._player, self._player.game_words
        if player.dice_due and self._table.terms.dice == "sheet" and (entry := self._entry_prompt()):
            return entry
        if player.dice_due and player.real_dice:
            return game_words("plain.type-throw", seat=player.turn, count=player.dice_due)
        if player.match.chance:
            return game_words("plain.enter-throws", seat=player.turn)
        if not player.game.has_computer:
            task = game_words.note("plain", player.game.task(player.state))
            return game_words("prompt.task", seat=player.turn, task=task)
        due = player.game.task(player.state)
        if asked := game_words.find(f"plain.task.{due.code}", **{"seat": player.turn, **due.details}):
            return asked
        moves = self._moves()
        key = "plain.choose" if len(moves) <= _FEW_MOVES else "plain.type-move"
        return game_words(
            key, seat=player.turn, count=len(moves), moves=", ".join(moves[:_FEW_MOVES]), move=moves[0]
        )

    def _entry_prompt(self) -> str | None:
        """Of a game that says how a whole turn or round is typed."""
        player = self._player
        if isinstance(player.game, DiceGame) and player.game.short_entry(player.state):
            return player.game_words.find("plain.entry", seat=player.turn)
        return None

    def _moves(self) -> list[str]:
        game = self._player.game
        return [self._words.move(game.write(move)) for move in game.choices(self._player.state)]

    async def _handle_line(self, line: str) -> None:
        try:
            with contained(self._table.match.game):
                await self._run_line(line)
        except RefusalError as refusal:
            print(self._player.game_words.note("refused", refusal.note))
        await self._wait_for_computer()

    async def _run_line(self, line: str) -> None:
        player, words = self._player, self._words
        command = self._commands.get(line.lower(), "help" if line == "?" else "")
        readings: dict[str, Callable[[], Iterable[str]]] = {
            "board": self._describe,
            "moves": lambda: [", ".join(self._moves())],
            "rules": lambda: (
                row.text for row in rules_page(player.match.game, words, 2000) if row.kind != "diagram"
            ),
            "help": self._help,
            "look": self._look,
        }
        if command in readings:
            _say(readings[command]())
        elif command == "hint":
            move, reason = await self._table.hint()
            why = player.game_words.note("hint", reason)
            _say([f"{words('prompt.hint', move=words.move(player.game.write(move)))} {why}"])
        elif command == "undo":
            self._table.propose(LOCAL, "undo")
            _say([words("plain.undone")])
        elif command == "redo":
            self._table.redo(LOCAL)
        elif command == "resign":
            self._resign()
        else:
            self._play(line)

    def _resign(self) -> None:
        """For the player on turn. It asks first, and says so if it ends the game for three or more."""
        player, match = self._player, self._table.match
        seat = match.turn if player.is_on_turn or not player.own_seats else player.own_seats[0]
        player.check(move := f"resign {seat}")
        ends_it_for_all = player.game.has_company and len(match.players) - len(match.gone) > 2
        _say([player.game_words("company.resigning", seat=seat) if ends_it_for_all else ""])
        _say([player.game_words("plain.resign", seat=seat)])
        if _is_yes(_read_line()):
            player.play(move)

    def _look(self) -> list[str]:
        """The dice of the player on turn, which `_cover` takes off a shared screen again."""
        player = self._player
        player.toggle_look()
        self._has_looked, lines = player.shares_keyboard, self._describe()
        player.toggle_look()
        return lines

    def _cover(self) -> None:
        if self._has_looked and sys.stdout.isatty():
            print(_CLEAR_SCREEN, end="")
        self._has_looked = False

    def _play(self, line: str) -> None:
        player, game = self._player, self._player.game
        if line:
            line = self._with_seat_number(player.as_recorded(line))
            move = game.spelled(player.state, line, by_sheet=self._table.terms.dice == "sheet")
            if self._is_confirmed(move):
                player.enter(move)
        elif player.match.chance:
            player.play(None)
        elif game.has_computer and len(moves := self._moves()) == 1:
            player.enter(self._words.as_recorded(moves[0]))

    def _is_confirmed(self, move: str) -> bool:
        if not (warning := self._player.warning_for(move)):
            return True
        print(self._player.game_words("close.confirm", warning=warning), flush=True)
        return _is_yes(_read_line())

    def _with_seat_number(self, move: str) -> str:
        """A name may stand for a seat."""
        word, _, name = move.partition(" ")
        if word not in ("leave", "lost", "won") or name.isdecimal() or not self._player.game.has_company:
            return move
        seats = {name_key(each): seat for seat, each in enumerate(self._player.names)}
        if name_key(name) not in seats:
            raise RefusalError("no-such-name", names=", ".join(self._player.names))
        return f"{word} {seats[name_key(name)]}"


def _read_line() -> str:
    """The rest of an overlong line is thrown away, or it would be taken for the next entry."""
    line = rest = sys.stdin.readline(_LONGEST_LINE)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_LINE)
    return line


def _is_yes(answer: str) -> bool:
    return answer.strip().lower()[:1] in yes_keys()


def _say(lines: Iterable[str]) -> None:
    for line in filter(None, lines):
        print(line.strip(), flush=True)
