"""What is on the board or the table, in sentences."""

from collections import defaultdict
from collections.abc import Iterator
from functools import singledispatch

from rules.fields import column_and_row
from rules.game import AnyGame, Piece
from rules.games.dice.controls import Control
from rules.games.dice.engine import AnyDiceGame, DiceGame
from rules.games.dice.kniffel import ROWS, Kniffel, free_rows
from rules.games.dice.maexchen import Maexchen
from rules.games.dice.schocken import Schocken
from rules.games.race.engine import AnyRace, Race, Stack
from rules.games.sheet.zettel import Zettel
from rules.games.tabletop.heap import GRIPS, POINTS
from rules.games.tabletop.matchsticks import Matchsticks
from rules.games.tabletop.memory import Memory
from rules.games.tabletop.mikado import Mikado
from rules.games.tabletop.puzzles import Pattern
from rules.notes import Note
from rules.sheet import Place, Sheet
from tui.table.indexes import sheet_of
from tui.table.player_view import AnyPlayerView, PlayerView, plays
from tui.text.words import GameWords

_SHEET_ROWS = 12


def describe(player: AnyPlayerView) -> Iterator[str]:
    game_words, game, state = player.game_words, player.game, player.state
    if headline := game_words.notes("headline", game.headline(state), ", "):
        yield game_words("plain.sentence", text=headline[0].upper() + headline[1:].rstrip("!"))
    for seat in range(len(player.names)):
        if standing := game_words.note("standing", game.standing(state, seat)):
            yield game_words("plain.of-player", seat=seat, text=standing)
    yield from _table(game, player)


@singledispatch
def _table(game: AnyGame, player: AnyPlayerView) -> Iterator[str]:
    game_words, fields = player.game_words, defaultdict[Piece, list[str]](list)
    for field, piece in game.pieces(player.state).items():
        fields[piece].append(field)
    for (seat, kind), named in sorted(fields.items()):
        pieces = game_words(f"plain.piece.{kind}", count=len(named))
        yield game_words(
            "plain.pieces", seat=seat, pieces=pieces, fields=", ".join(sorted(named, key=column_and_row))
        )
    if not fields:
        yield game_words("plain.empty")


@_table.register(DiceGame)
def _dice(game: AnyDiceGame, player: PlayerView[AnyDiceGame]) -> Iterator[str]:
    game_words, state = player.game_words, player.state
    sheet = sheet_of(player.match).after(player.shown)
    end = min(sheet.rows, max(_SHEET_ROWS, state.round + 2))
    rows = range(0 if sheet.rows <= _SHEET_ROWS else max(0, end - _SHEET_ROWS), end)
    for seat in range(len(player.names)):
        parts = [
            f"{game_words.note('label', total.label)} {total.values[seat]}" for total in game.totals(state)
        ]
        if game.word_for(Control.ROW):
            parts += _named_figures(sheet, seat, game_words)
        else:
            parts += _figures(sheet, seat, rows, game_words)
        yield game_words("plain.of-player", seat=seat, text="; ".join(parts))
    if any(die.face for die in state.dice):
        dice = [
            game_words("plain.kept", face=die.face) if die.kept else str(die.face)
            for die in game.on_table(state)
            if die.face
        ]
        yield game_words("plain.dice", faces=", ".join(dice))
    if player.turn is not None and (need := game.need(state)):
        yield game_words(
            "plain.sentence", text=game_words(f"need.{need.code}", **{"seat": player.turn, **need.details})
        )


def _figures(sheet: Sheet, seat: int, rows: range, game_words: GameWords) -> Iterator[str]:
    for column, name in enumerate(sheet.form.columns):
        cells = (sheet.cell(Place(row, seat, column)) for row in rows)
        figures = [
            str(cell.value) for cell in cells if cell and cell.value is not None and cell.ink != "struck"
        ]
        if figures:
            label = game_words(f"label.{name}" if name else "plain.sheet")
            yield f"{label} {' '.join(figures)}"


def _named_figures(sheet: Sheet, seat: int, game_words: GameWords) -> Iterator[str]:
    """Where rows are filled in any order, each figure is told with its row."""
    for row in range(sheet.rows):
        if cell := sheet.cell(Place(row, seat)):
            yield f"{game_words.note('label', sheet.label(row))} {cell.value}"


@_table.register(Zettel)
def _free_sheet(game: Zettel, player: PlayerView[Zettel]) -> Iterator[str]:
    if not game.rows:
        yield from _dice(game, player)
        return
    game_words, sheet = player.game_words, sheet_of(player.match).after(player.shown)
    for seat, score in enumerate(player.state.scores):
        parts = [f"{game_words('label.total')} {score}", *_named_figures(sheet, seat, game_words)]
        yield game_words("plain.of-player", seat=seat, text="; ".join(parts))
    if player.turn is not None:
        free = ", ".join(game.rows[row] for row in game.free_rows(player.state))
        yield game_words("plain.free-rows", seat=player.turn, rows=free)


@_table.register(Kniffel)
def _kniffel(game: Kniffel, player: PlayerView[Kniffel]) -> Iterator[str]:
    yield from _dice(game, player)
    if player.turn is not None:
        rows = (player.words.move(ROWS[row]) for row in free_rows(player.state.own.cards[player.turn]))
        yield player.game_words("plain.free-rows", seat=player.turn, rows=", ".join(rows))


@_table.register(Schocken)
def _schocken(game: Schocken, player: PlayerView[Schocken]) -> Iterator[str]:
    game_words = player.game_words
    yield game_words("plain.sentence", text=f"{game_words('face.stock')} {game.stock(player.state)}")
    yield from _dice(game, player)
    for hand in player.state.own.hands:
        event = (
            Note("has", seat=hand.seat, name=hand.rank.name)
            if hand.rank
            else Note("cup-down", seat=hand.seat)
        )
        yield game_words.note("event", event)


@_table.register(Maexchen)
def _maexchen(game: Maexchen, player: PlayerView[Maexchen]) -> Iterator[str]:
    yield from _dice(game, player)
    yield from own_secret(player)


def own_secret(player: AnyPlayerView) -> Iterator[str]:
    """What lies under the cup, if this user may see it. The news never says that."""
    if plays(player, Maexchen) and player.state.own.is_down and (value := player.game.working(player.state)):
        text = player.game_words.note("working", value)
        yield player.game_words("plain.sentence", text=text[0].upper() + text[1:])


@_table.register(Race)
def _race(game: AnyRace, player: PlayerView[AnyRace]) -> Iterator[str]:
    game_words, state = player.game_words, player.state

    def whose(colours: tuple[int, ...]) -> str:
        return ", ".join(
            game_words.names[game.owner[c]] if c in game.owner else game_words("label.golden-hat")
            for c in colours
        )

    def place(stack: Stack) -> str:
        kinds = {
            "home": stack.field in game.plan.homes,
            "bench": stack.field in game.plan.benches,
            "golden-hat": stack.golden,
        }
        words = [stack.field, *(game_words(f"label.{kind}") for kind, holds in kinds.items() if holds)]
        if stack.under:
            words.append(game_words("plain.carrying", names=whose(stack.under)))
        return " ".join(words)

    for colour in dict.fromkeys([*game.owner, *(stack.colour for stack in state.pieces)]):
        places = [place(stack) for stack in state.pieces if stack.colour == colour]
        if colour in game.owner and game.prisoners(state, colour):
            places.append(f"{game_words('label.prison')} {whose(game.prisoners(state, colour))}")
        yield f"{whose((colour,))}: {'; '.join(places)}."
    if barricades := game.barricades(state):
        yield game_words("plain.barricades", fields=", ".join(sorted(barricades, key=column_and_row)))


@_table.register(Memory)
def _memory(game: Memory, player: PlayerView[Memory]) -> Iterator[str]:
    game_words, state = player.game_words, player.state
    for at in state.up:
        if picture := state.cards[at].picture:  # a card has none until chance has given it one
            yield game_words("plain.card-up", field=game.fields[at], picture=Note(f"picture-{picture}"))
    down = [game.fields[at] for at, card in enumerate(state.cards) if not card.taken and at not in state.up]
    if down:
        yield game_words("plain.cards-down", fields=", ".join(sorted(down, key=column_and_row)))


@_table.register(Mikado)
def _mikado(game: Mikado, player: PlayerView[Mikado]) -> Iterator[str]:
    game_words, state = player.game_words, player.state
    for stick in () if state.due else sorted(state.left, reverse=True):
        risks = dict(zip(GRIPS, game.risks(state, stick), strict=True))
        grip, kind = min(game.grips(state), key=risks.__getitem__), game.kind(state, stick)
        yield game_words(
            "plain.stick", number=stick, kind=Note(kind), count=POINTS[kind], grip=grip, risk=risks[grip]
        )


@_table.register(Matchsticks)
def _matchsticks(game: Matchsticks, player: PlayerView[Matchsticks]) -> Iterator[str]:
    game_words, goal = player.game_words, game.puzzle.goal
    yield game_words(f"label.puzzle-{game.number}")
    if isinstance(goal, Pattern) and goal.mirror:
        yield game_words("plain.picture", places=goal.matches)
    yield game_words("plain.matches", places=", ".join(game.named(player.state.matches)) or "-")
