"""Whatever is drawn for a piece, to its very edges, is hit by a click there."""

import pytest

from rules import catalogue
from tests.tui.headless import mid_game, sit_down
from tui.actions import PickField
from tui.boards.board import BoardView
from tui.boards.dice.presses import PickDie
from tui.boards.race.pieces import PIECE_COLOURS
from tui.boards.race.view import RaceView
from tui.boards.tabletop import cards
from tui.boards.tabletop.matches import PLAIN, MatchTable
from tui.boards.tabletop.sticks import CLOTH, stick_cells
from tui.paint import colours
from tui.paint.canvas import Canvas
from tui.paint.terminal_style import TerminalStyle
from tui.text.words import Words
from tui.widgets.game_area import arrange, paint_game

ON_BOARDS = [game for game, entry in catalogue.items() if entry.family not in ("dice", "sheet", "tabletop")]
SPACES = {"phone": (44, 24), "usual": (80, 20), "large": (120, 36)}


def seated(game, space, moves=None, **more):
    view = sit_down(game, mid_game(game) if moves is None else moves, **more).view
    view.player.words = Words("en", by_touch=space == "phone")
    return type(view)(view.player) if isinstance(view, RaceView) else view


def painted(view, space):
    return paint_game(view, *arrange(view, SPACES[space]), TerminalStyle())[0]


def cells(canvas):
    return {(x, y): cell for y, row in enumerate(canvas.rows) for x, cell in enumerate(row)}


def changed(one, other):
    return {place for place, _ in cells(one).items() ^ cells(other).items()}


@pytest.mark.slow
@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("game", ON_BOARDS)
def test_pieces_and_their_marks_are_hit_to_their_edges(game, space):
    view = seated(game, space)
    view.reset()
    assert isinstance(view, BoardView)
    bare = view.scene()._replace(cursor=None, chosen=(), offered=frozenset(), route=(), doomed=())
    bare = bare._replace(last=(), gone=(), landings=frozenset())

    def showing(**changes):
        view.scene = lambda: bare._replace(**changes)
        return painted(view, space)

    whole, fields = showing(), sorted(view.taken_fields(bare))
    assert fields
    for field in fields[:: 1 + len(fields) // 6]:
        without = showing(pieces={at: piece for at, piece in bare.pieces.items() if at != field})
        pointed_at = showing(cursor=field)
        assert changed(whole, pointed_at)
        for canvas, other in ((whole, without), (pointed_at, whole)):
            for place in changed(canvas, other):
                hit = canvas.pressed(*place).field
                # Two stones of Mühle can meet in one cell.
                is_shared = game == "muehle" and hit in bare.pieces
                assert hit == field or is_shared, f"{place} shows {field}, and means {hit}"


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("game", [game for game in ON_BOARDS if catalogue[game].family == "race"])
def test_a_colour_in_a_race_lies_only_on_the_fields_of_its_pieces(game, space):
    view = seated(game, space)
    view.reset()
    canvas, pieces, found = painted(view, space), view.player.state.pieces, 0
    for place, (glyph, ink, ground, _) in cells(canvas).items():
        for colour, looks in enumerate(PIECE_COLOURS[:4]):
            if ground is looks.body or (ink is looks.body and glyph in "▐▌▟▙▆●"):
                assert canvas.pressed(*place).field in {
                    each.field for each in pieces if each.colour == colour
                }
                found += 1
    assert found


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("pairs", [6, 12, 18, 36])
def test_every_card_is_hit_to_its_edges(pairs, space):
    view = seated("memory", space, [], options={"pairs": pairs})
    for field in view.player.game.fields[::5]:
        view.show_hint(view.player.game.read(view.player.state, f"flip {field}"))
        canvas = painted(view, space)
        drawn = [place for place, cell in cells(canvas).items() if set(cell[1:3]) & set(cards.HINT_BACK)]
        assert {canvas.pressed(*place) for place in drawn} == {PickField(field)}


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize(("game", "throw"), [("chicago", "6 1 6"), ("kniffel", "1 2 3 4 6")])
def test_every_die_is_hit_to_its_edges(game, throw, space):
    canvas = painted(seated(game, space, [throw]), space)
    drawn = sorted(place for place, cell in cells(canvas).items() if colours.IVORY in cell[1:3])
    hits = [canvas.pressed(*place) for place in drawn]
    assert list(dict.fromkeys(hits)) == [PickDie(at) for at in range(len(throw.split()))]
    assert len({hits.count(hit) for hit in hits}) == 1


@pytest.mark.parametrize("space", SPACES)
def test_a_stick_is_hit_wherever_it_shows(space):
    canvas = painted(seated("mikado", space, ["heap 48213"]), space)
    lying = stick_cells(48213, canvas.width, canvas.height)
    drawn = [place for place, cell in cells(canvas).items() if cell[0] != " " and cell[2] is CLOTH]
    assert len(drawn) > 100
    assert all(place in lying[canvas.pressed(*place).number] for place in drawn)


@pytest.mark.parametrize("space", SPACES)
def test_a_match_is_hit_but_where_it_meets_another(space):
    view = seated("streichhoelzer", space, [], names=["Anna"])
    canvas, game = painted(view, space), view.player.game
    table = MatchTable(game.lattice, canvas.width, canvas.height)
    for place in game.named(view.player.state.matches):
        alone = Canvas(canvas.width, canvas.height, canvas.terminal)
        table.paint(alone, {place: PLAIN})
        drawn = changed(alone, Canvas(canvas.width, canvas.height, canvas.terminal))
        hits = [canvas.pressed(*at).field for at in drawn]
        assert all({hit[:2], hit[2:]} & {place[:2], place[2:]} for hit in hits)
        assert hits.count(place) > len(hits) / 2
