"""What can be done at a table besides moving: undo, resign, rename, export, a rematch and so on."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from rules import IllegalMove
from rules.games.dice.engine import DiceGame
from rules.notes import Note, RefusalError
from rules.players import LONGEST_NAME
from tui.actions import Press
from tui.dialogs.correction import Correction
from tui.dialogs.dialog import Dialog
from tui.dialogs.help import rules_reader
from tui.dialogs.line import Ask, LineEdit
from tui.dialogs.menu import Item, Menu, Question
from tui.dialogs.reader import Reader
from tui.export import FORMATS, export
from tui.paint.canvas import wrap
from tui.screens.session import UserSession
from tui.table.player_view import PlayerView
from tui.table.table import Table
from tui.text.pages import Line


class Errands:
    def __init__(
        self,
        session: UserSession,
        player: PlayerView,
        open_dialog: Callable[[Dialog], None],
        sit_at: Callable[[Table], None],
    ) -> None:
        self._session = session
        self._player = player
        self._table = player.table
        self._open = open_dialog
        self._sit_at = sit_at
        self._errands: dict[str, Callable[[], object]] = {
            "undo": partial(self._table.propose, player.user, "undo"),
            "redo": partial(self._table.redo, player.user),
            "rules": lambda: self._open(rules_reader(player.match.game, session.words)),
            "rematch": self._rematch,
            "evening": self._go_on,
            "spoke": self._spoke,
            "resign": self._resign,
            "draw": self._draw,
            "rename": self._rename,
            "export": self._export,
        }

    def takes(self, action: str) -> bool:
        return action == "edit" or action in self._errands

    def run(self, press: Press) -> None:
        if press.action not in ("rules", "export"):
            self._player.looking_at = None
        if press.action == "edit":
            self._edit(press.value)
        else:
            self._errands[press.action]()

    def available(self) -> list[str]:
        table, user, seated = self._table, self._player.user, bool(self._player.own_seats)
        conditions = {
            "rules": True,
            "undo": table.undo_point(user) is not None,
            "redo": table.may_redo(user),
            "rematch": table.match.over and (seated or table.is_alone(user)),
            "evening": table.match.over and table.is_alone(user),
            "resign": seated and not table.match.over,
            "draw": table.may_draw(user),
            "rename": seated,
            "export": not table.hides_past,
        }
        return [action for action, holds in conditions.items() if holds]

    def _for_seat(self, action: str, seats: Sequence[int], run: Callable[[int], object]) -> None:
        """Asks who is meant, unless only one can be."""
        words, names = self._session.words, self._player.names
        if len(seats) == 1:
            run(seats[0])
        elif seats:
            items = [Item(names[seat], partial(run, seat), str(seat + 1)) for seat in seats]
            self._open(Menu(words(f"action.{action}"), items, words(f"{action}.who")))

    def _rematch(self) -> None:
        """The same people and rules, and the next one starts. Who asks second joins the first."""
        table, match, host, user = self._table, self._table.match, self._session.host, self._player.user
        if "rematch" not in self.available():
            return
        if table.rematch is not None and table.others(user):
            self._sit_at(host.resume(host.find(user, table.rematch)))
            return
        seats, terms = table.seats[1:] + table.seats[:1], table.terms._replace(owner=user)
        following = host.new_table(match.game, seats, terms, match.options, position=match.position)
        if table.others(user):
            table.rematch, table.notice = following.id, Note("rematch", seat=table.seats_of(user)[0])
        self._sit_at(following)

    def start_sequel(self, options: Mapping[str, str]) -> None:
        """The same game and people, with other options."""
        table = self._table
        if table.is_alone(self._player.user):
            self._sit_at(self._session.host.new_table(table.match.game, table.seats, table.terms, options))

    def _go_on(self) -> None:
        from tui.screens.evening import Evening  # it leads back to the table

        if "evening" in self.available():
            self._session.show(Evening(self._session, self._table))

    def play_on_from_here(self) -> None:
        """A new game from the position in view. The old one stays as it is."""
        player, match, words = self._player, self._table.match, self._session.words
        if not self._table.is_alone(player.user):
            raise RefusalError("not-your-sheet")
        moves = match.moves[: player.shown]

        def play_on() -> None:
            seats, terms = self._table.seats, self._table.terms
            host = self._session.host
            self._sit_at(
                host.new_table(match.game, seats, terms, match.options, position=match.position, moves=moves)
            )

        self._open(Question(words, words("action.play-on"), words("play-on.question"), play_on))

    def _spoke(self) -> None:
        game, match = self._player.game, self._table.match
        asides = {} if match.over else game.asides(match.state)
        seats = self._table.may_speak_for(self._player.user)
        by_seat = {seat: move for seat, move in asides.items() if seat in seats}
        self._for_seat("spoke", list(by_seat), lambda seat: self._player.make(by_seat[seat]))

    def _edit(self, at: int | None) -> None:
        plies = self._table.match.plies
        if not isinstance(self._player.game, DiceGame) or not plies:
            raise IllegalMove("nothing-to-correct")
        if not self._table.is_alone(self._player.user):
            raise IllegalMove("not-your-sheet")
        self._open(Correction(self._player, len(plies) - 1 if at is None else at, self._open))

    def _resign(self) -> None:
        def ask(seat: int) -> None:
            words, question = self._session.words, self._player.game_words("resign.question", seat=seat)
            self._open(
                Question(
                    words, words("action.resign"), question, partial(self._player.play, f"resign {seat}")
                )
            )

        self._for_seat("resign", self._player.own_seats, ask)

    def _draw(self) -> None:
        words, propose = self._session.words, partial(self._table.propose, self._player.user, "draw")
        if self._table.others(self._player.user):
            propose()
        else:
            self._open(Question(words, words("action.draw"), words("draw.question"), propose))

    def _rename(self) -> None:
        def ask(seat: int) -> None:
            line = LineEdit(self._table.seats[seat].name, LONGEST_NAME)
            rename = partial(self._table.rename, self._player.user, seat)
            question = self._player.game_words("rename.question", seat=seat)
            self._open(Ask(self._session.words("action.rename"), question, line, rename))

        self._for_seat("rename", self._player.own_seats, ask)

    def _export(self) -> None:
        words = self._session.words
        names = [name for name, format in FORMATS.items() if format.suits(self._table.match)]
        if len(names) == 1:
            self._export_as(names[0])
        else:
            items = [Item(words(f"export.{name}"), partial(self._export_as, name)) for name in names]
            self._open(Menu(words("action.export"), items))

    def _export_as(self, name: str) -> None:
        """To the screen as well as the clipboard, which not every terminal has; to a file if allowed."""
        words, folder, match = self._session.words, self._session.profile.folder, self._table.match
        text = export(match, name, words)
        self._table.seed_shown |= match.over
        self._session.shell.copy_to_clipboard(text)
        try:
            file = folder and _write_new(folder, match.game, FORMATS[name].suffix, text)
            news = words("export.written", file=file) if file else words("export.copied")
        except OSError as error:
            news = words("export.failed", reason=error.strerror)

        def lay_out(width: int) -> list[Line]:
            shown = (Line(words.shown(row), "diagram") for row in text.lstrip("\ufeff").splitlines())
            return [*map(Line, wrap(news, width)), Line(""), *shown]

        self._open(Reader(words(f"export.{name}"), lay_out))


def _write_new(folder: Path, stem: str, suffix: str, text: str) -> Path:
    """Never over a file that is there."""
    for number in count(1):
        path = folder / f"{stem}-{number}{suffix}"
        try:
            with path.open("xb") as file:
                file.write(text.encode())
        except FileExistsError:
            continue
        break
    return path
