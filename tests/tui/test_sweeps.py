"""Seeded sweeps over every game at every number of players. Only a refusal in words may come out.

`SWEEP_ROUNDS=N` plays N whole games of each, from the seed `SWEEP_SEED`. Without it, a game is played to its
end at one number of players if it is short, and else somebody soon resigns.
"""

import os
import random
import re
from collections import Counter
from itertools import cycle, product

import pytest

from rules import Match, catalogue
from rules.games.dice.engine import DiceGame
from rules.games.tabletop.heap import GRIPS
from rules.games.tabletop.matchsticks import Matchsticks
from rules.notes import SetupError
from tests.tui.bare_view import BareView, Screen
from tui.actions import Action, Digit, EditEntry, LookAt, PickField, RenameSeat
from tui.boards.tabletop.matchsticks import ChoosePuzzle
from tui.paint.terminal_style import TerminalStyle
from tui.text.words import LANGUAGES

ROUNDS = int(os.environ.get("SWEEP_ROUNDS", "0"))
SEED = os.environ.get("SWEEP_SEED", "0")

NAMES = ("Anna", "Maximiliane von Überling", "李小龙", "D", "Spieler 5", "Fritz", "Gerda", "Hans")
TERMINALS = (
    TerminalStyle(),
    TerminalStyle("256", light=True),
    TerminalStyle("16"),
    TerminalStyle("console"),
    TerminalStyle("none"),
    TerminalStyle("none", ascii_only=True),
    TerminalStyle(ascii_only=True),
)
SCREENS = [
    Screen(*size, terminal, language)
    for size, terminal, language in product([(80, 24), (120, 40), (44, 30)], TERMINALS, LANGUAGES)
]
KEYS = [Action(action) for action in ("up", "down", "left", "right", "next", "previous", "turn", "flip")]
KEYS += [Action(action) for action in ("choose", "stop", "totals", "page-up", "page-down", "throw-out")]
KEYS += [Digit(digit) for digit in "0123456789"]
FIELD = re.compile(r"[a-w][0-9]{1,2}")
SETUPS = [(game, seats) for game, entry in catalogue.items() for seats in entry.players]


@pytest.fixture(scope="module")
def tally():
    """`pytest -s` shows it."""
    counts = Counter()
    yield counts
    print("\n" + ", ".join(f"{count:,} {what}" for what, count in counts.items()))


def sit_down(game, seats, rng, **fixed):
    """With any options that go with so many players, and any kind of dice."""
    entry = catalogue[game]
    while True:
        options = {name: any_choice(option, rng) for name, option in entry.options.items()} | fixed
        try:
            match = Match(game, NAMES[:seats], options, seed=rng.getrandbits(32))
        except SetupError as refusal:
            assert refusal.code in ("option-players", "option-needs")
            continue
        kinds = ["program", "real"] if match.rules.has_dice else ["program"]
        return BareView(match, rng.choice([*kinds, "sheet"] if entry.family == "dice" else kinds))


def any_choice(option, rng):
    return rng.choice([option.default, rng.choice(option.choices)])


# Moves


def any_throw(match, rng):
    return match.rules.write(match.rules.draw(match.state, rng.getrandbits(64)))


def free_moves(match, rng):
    """Guesses at moves that `legal` does not list. Many are refused."""
    rules = match.rules
    if isinstance(rules, Matchsticks):
        lying = rules.named(match.state.matches) or rules.lattice.names
        standing = [name for name in rules.lattice.names if "up" in name]
        source, target = rng.choice(lying), rng.choice(rng.choice([standing, []]) or rules.lattice.names)
        return [f"lay {target}", f"lay {target}", f"move {source} {target}", f"take {source}"]
    if not isinstance(rules, DiceGame):
        return []
    faces = [str(die.face) for die in match.state.dice]
    rng.shuffle(faces)
    number = rng.choice([rng.randint(-6, 30), rng.randint(0, 9999)])
    moves = ["miss", f"spoke {rng.randrange(rules.seats)}", f"result {number}"]
    moves += [f"call {number}", f"guess {number}", "result " + " ".join(rng.choices("123456", k=3))]
    if rng.random() < 0.3:
        moves += ["skip", f"join Späte {len(match.plies)}", f"leave {rng.randrange(12)}"]
    if match.game == "fuenfzehn" and len(faces) > 1:
        for signs in product("+-*/", repeat=len(faces) - 1):
            first, *rest = (sign + face for sign, face in zip(("", *signs), faces, strict=True))
            moves += [f"sum {first}{''.join(rest)}", f"sum ({first}{rest[0]}){''.join(rest[1:])}"]
    return moves


def move_on(bare, rng):
    """One move: a free one, a random one, or the computer's, without which few games would end."""
    match = bare.match
    if rng.random() < (0.9 if match.game == "streichhoelzer" else 0.3):
        moves = free_moves(match, rng)
        if any(bare.enter(move) is None for move in rng.sample(moves, len(moves))):
            return
    if match.chance:
        typed = bare.player.real_dice and bare.player.dice_due
        move = any_throw(match, rng) if typed else None
    elif ROUNDS and match.rules.has_computer and len(match.plies) > 60 and rng.random() < 0.8:
        move = match.suggest("easy", nodes=20)
    else:
        move = match.rules.write(rng.choice(match.rules.choices(match.state)))
    assert bare.enter(move) is None


def give_up(bare, rng):
    seats = len(bare.match.players)
    endings = [f"resign {bare.match.turn}", "draw"]
    assert bare.enter(rng.choice(endings if seats > 1 else endings[:1])) is None
    assert bare.match.over


@pytest.fixture
def played():
    """The matches of a test. A failure shows the record of the last."""
    matches = []
    yield matches
    if matches and not matches[-1].over:
        print(matches[-1].record())


# Every position is painted


def show(bare, screen, tally):
    canvas = bare.paint(screen)
    assert any(cell[0] != " " for row in canvas.rows for cell in row)
    assert all(len(row) == screen.width for row in canvas.rows)
    for sentence in bare.sentences():
        assert sentence.strip() and "{" not in sentence
    tally["paintings"] += 1


def paint_game(bare, rng, most, tally):
    match = bare.match
    screens = cycle(rng.sample(SCREENS, len(SCREENS)))
    while not match.over and len(match.plies) < most:
        # A screen is kept for a while, since some painters then draw only what has changed.
        screen = next(screens)
        for _ in range(4):
            show(bare, screen, tally)
            tally["positions painted"] += 1
            if rng.random() < 0.1:
                fidget(bare, rng, screen, tally)
            if not match.over:
                move_on(bare, rng)
            if match.over:
                break
    if not match.over:
        tally["games given up"] += 1
        give_up(bare, rng)
    tally["games"] += 1
    tally["positions painted"] += 1
    for _ in range(3 if ROUNDS else 1):
        show(bare, next(screens), tally)
    bare.player.looking_at = rng.randrange(len(match.plies))
    show(bare, next(screens), tally)


def fidget(bare, rng, screen, tally):
    """What is seen between two positions: the last move played out, a hint, and a half-made move."""
    match, view = bare.match, bare.view
    view.begin()
    for _ in range(rng.randrange(3)):
        view.advance()
    if view.delay() is not None:
        show(bare, screen, tally)
    view.skip()
    if not match.chance and match.rules.has_computer and rng.random() < 0.5:
        hint = rng.choice(match.rules.choices(match.state))
        view.show_hint(hint)
        assert view.hint_text(hint)
    for press in rng.sample(KEYS, 3):
        bare.press(press)
    show(bare, screen, tally)


@pytest.mark.parametrize(("game", "seats"), SETUPS)
def test_every_position_is_painted(game, seats, tally, played):
    in_full = seats == random.Random(f"{SEED} {game}").choice(catalogue[game].players)
    for round in range(ROUNDS or 1):
        rng = random.Random(f"{SEED} {game} {seats} {round}")
        bare = sit_down(game, seats, rng)
        played.append(bare.match)
        paint_game(bare, rng, 3000 if ROUNDS else 60 if in_full else 4, tally)


@pytest.mark.parametrize("puzzle", catalogue["streichhoelzer"].options["puzzle"].choices)
def test_every_puzzle_is_painted_however_its_matches_lie(puzzle, tally, played):
    for round in range(ROUNDS or 1):
        rng = random.Random(f"{SEED} {puzzle} {round}")
        bare = sit_down("streichhoelzer", 1, rng, puzzle=puzzle)
        played.append(bare.match)
        paint_game(bare, rng, 200 if ROUNDS else 12, tally)


# Every field is offered


def links_of(bare):
    """All but those that the page keeps for itself."""
    presses = dict.fromkeys(press for _, press in bare.paint().links)
    return [
        press
        for press in presses
        if press and not isinstance(press, LookAt | EditEntry | RenameSeat | ChoosePuzzle)
    ]


def hear(bare):
    """What is said after a press or a move that was taken. The quick sweep has time only for the news."""
    assert all(bare.sentences() if ROUNDS else bare.news())


def click_everything(bare, rng, tally):
    """Every link, and every link again after a first click that began a move."""
    match, moves, links = bare.match, bare.match.moves, links_of(bare)
    begun = []
    for press in links:
        if bare.press(press) is None:
            if match.moves == moves:
                begun.append(press)
            hear(bare)
            bare.return_to(moves)
        tally["clicks"] += 1
    for first in rng.sample(begun, min(len(begun), 2 if ROUNDS else 1)):
        bare.press(first)
        for press in links_of(bare):
            if match.moves != moves:
                break
            if bare.press(press) is None:
                hear(bare)
                bare.return_to(moves)
                bare.press(first)
            tally["clicks"] += 1
        bare.return_to(moves)
    return links


def typed_moves(match, links, rng):
    """Each field alone, and in each place of a legal move."""
    rules = match.rules
    if isinstance(rules, Matchsticks):
        names = rules.lattice.names
        for place in names:
            yield from (f"take {place}", f"lay {place}", f"move {rng.choice(names)} {place}")
    elif match.game == "mikado":
        yield from (f"{grip} {number}" for grip in GRIPS for number in range(33))
    elif isinstance(rules, DiceGame):
        yield from free_moves(match, rng)
        yield from (f"keep {face}" for face in range(8))
        yield from (f"place {face} {place}" for face in range(8) for place in ("front", "back"))
    else:
        fields = [press.field for press in links if isinstance(press, PickField)]
        assert fields
        legal = "a1-a2" if match.chance else rules.write(rng.choice(rules.choices(match.state)))
        for field in [*fields, "a0", "w99"]:
            other = rng.choice(fields)
            for found in FIELD.finditer(legal):
                yield legal[: found.start()] + field + legal[found.end() :]
            forms = [field, f"@{field}", f"block {field}", f"huff {field}", f"{field}x{other}"]
            forms += [f"{field}/2-{other}", f"{field}-{other}+", f"{legal}x{field}", f"@{other}x{field}"]
            yield f"{field}-{other}"
            yield from forms if ROUNDS else rng.sample(forms, 1)


def type_everything(bare, links, rng, tally):
    moves = bare.match.moves
    for text in list(typed_moves(bare.match, links, rng)):
        if bare.enter(text) is None:
            hear(bare)
            bare.return_to(moves)
        assert bare.match.moves == moves
        tally["typed moves"] += 1


@pytest.mark.parametrize(("game", "seats"), SETUPS)
def test_every_field_is_offered(game, seats, tally, played):
    for round in range(ROUNDS or 1):
        rng = random.Random(f"{SEED} {game} {seats} {round} fields")
        bare = sit_down(game, seats, rng)
        match = bare.match
        played.append(match)
        for moves in (0, 3, 20, 60, 200) if ROUNDS else (12,):
            # After the start it stops where there is something to decide, if the game has such a thing.
            while not match.over and len(match.plies) < moves + (20 if moves and match.chance else 0):
                move_on(bare, rng)
            if match.over:
                bare.return_to(match.moves[:-1])
            links = click_everything(bare, rng, tally)
            type_everything(bare, links, rng, tally)
            tally["positions offered"] += 1
        give_up(bare, rng)
