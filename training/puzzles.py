"""Mines the puzzles from seeded self-play, and proves each.

python -m training.puzzles [GAME...]           writes tui/learning/puzzles/GAME.jsonl
python -m training.puzzles --check [GAME...]   proves the written ones again
"""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from rules.game import AnyGame
from rules.games.pegs.gobang import Gobang
from rules.grid import EVERY_WAY
from rules.match import Match
from rules.puzzles import Goal, Puzzle, proof_of
from rules.puzzles.proof import GainProof, Proof

FOLDER = Path(__file__).parent.parent / "tui" / "learning" / "puzzles"
MOST_NODES = 12_000  # of a proof, so that the app can repeat it between two moves

# How many puzzles are wanted, by their goal and their number of moves.
Quota = dict[tuple[Goal, int], int]
DRAUGHTS: Quota = {
    ("gain", 2): 13,
    ("gain", 3): 16,
    ("gain", 4): 13,
    ("win", 2): 2,
    ("win", 3): 3,
    ("win", 4): 3,
}
QUOTAS: dict[str, Quota] = {
    "dame": DRAUGHTS,
    "checkers": DRAUGHTS,
    "muehle": {("gain", 2): 16, ("gain", 3): 26, ("gain", 4): 6, ("win", 2): 1, ("win", 4): 1},
    "gobang": {("win", 2): 12, ("win", 3): 32, ("win", 4): 6},
}


class TooLongError(Exception):
    pass


def with_node_limit(proof: Proof, most: int) -> Proof:
    """The proof, which gives up after so many positions. A puzzle is then dropped, not taken on trust."""
    unlimited = proof.after

    def after(state: Any, move: Any) -> Any:
        if proof.nodes > most:
            raise TooLongError
        return unlimited(state, move)

    proof.after = after  # type: ignore[method-assign]
    return proof


def careful_move(game: AnyGame, state: Any, rng: random.Random) -> Any:
    """Any move among those that come off best in the captures that follow at once."""
    lead = GainProof(game, state).lead

    def worth(state: Any, depth: int) -> int:
        if not depth or game.result(state):
            return lead(state)
        moves = game.legal(state)
        captures = [move for move in moves if game.taken(state, move)]
        values = [worth(game.apply(state, move), depth - 1) for move in captures[:3]]
        if len(captures) < len(moves):  # capturing is optional here
            values.append(lead(state))
        return min(values) if depth % 2 else max(values)

    moves = game.legal(state)
    tried = rng.sample(moves, min(len(moves), 16))
    return max(tried, key=lambda move: worth(game.apply(state, move), 3))


def is_threat(proof: Proof, state: Any, move: Any) -> bool:
    """Whether it makes an open three or a four."""
    return proof.can_force(proof.game.apply(state, move)._replace(seat=state.seat), 2)


def gobang_move(game: Gobang, state: Any, rng: random.Random) -> Any:
    """A peg close to the others. It builds rows and blocks them, but seldom threatens, so tension grows."""
    size, free = game.grid.size, game.free(state)
    if free == game.playing:
        row, column = size // 2 + rng.randint(-1, 1), size // 2 + rng.randint(-1, 1)
        return game.placements(1 << (row * size + column))[0]

    def worth(field: int) -> float:
        total = 0.0
        for shift, _ in game.lines:
            for side, weight in ((state.seat, 1.0), (1 - state.seat, 0.6)):
                near = (field + along * shift for along in (-3, -2, -1, 1, 2, 3))
                total += weight * sum(at >= 0 and state.boards[side] >> at & 1 for at in near) ** 2
        return total * rng.uniform(0.3, 1)

    around = game.grid.around(game.playing ^ free, EVERY_WAY)
    moves = sorted(game.placements(around & free), key=lambda move: -worth(move.target))
    proof = proof_of(game, state, "win")
    quiet = (move for move in moves if not is_threat(proof, state, move))
    return moves[0] if rng.random() < 0.1 else next(quiet, moves[0])


def self_play(game: AnyGame, rng: random.Random) -> Iterator[tuple[Any, list[str]]]:
    """The quiet and about level positions of one game, each with the moves that led to it."""
    state, played = game.start(), list[str]()
    while game.result(state) is None and len(played) < (18 if isinstance(game, Gobang) else 90):
        if isinstance(game, Gobang):
            is_suitable, move = len(played) >= 8, gobang_move(game, state, rng)
        else:
            moves, move = game.legal(state), careful_move(game, state, rng)
            quiet = len(moves) >= 3 and not any(game.taken(state, move) for move in moves)
            is_suitable = len(played) >= 6 and quiet and -2 <= GainProof(game, state).lead(state) <= 1
        if is_suitable:
            yield state, played
        played = [*played, game.write(move)]
        state = game.apply(state, move)


def position_text(game: AnyGame, state: Any) -> str:
    pieces = sorted(game.pieces(state).items())
    white, black = (
        ",".join(
            f"K{field}" if piece.kind == "king" else field for field, piece in pieces if piece.seat == seat
        )
        for seat in (0, 1)
    )
    hands = getattr(state, "hands", (0, 0))
    return f"{'WB'[state.seat]}:W{white}:B{black}" + (f":{hands[0]},{hands[1]}" if any(hands) else "")


def only_solution(proof: Proof, state: Any, moves: int) -> Any:
    """The one first move that reaches the goal within so many moves, if there is just one."""
    found = list(islice(proof.solutions(state, moves), 2))
    return found[0] if len(found) == 1 else None


def is_proved(puzzle: Puzzle) -> bool:
    """Tries every legal first move, and that the goal cannot be reached sooner."""
    match = puzzle.match()
    game, state = match.rules, match.state
    proof = proof_of(game, state, puzzle.goal)
    right = [game.write(move) for move in game.legal(state) if proof.forces(state, move, puzzle.moves)]
    return right == [puzzle.solution] and not proof.can_force(state, puzzle.moves - 1)


def crowns_rival(proof: Proof, state: Any, moves: int) -> bool:
    """Whether the main line pays for its piece with a king, which no player would call a gain."""
    game = proof.game

    def lead_in_kings(state: Any) -> int:
        crowned = [piece.seat for piece in game.pieces(state).values() if piece.kind == "king"]
        own = crowned.count(proof.solver)
        return own - (len(crowned) - own)

    before = lead_in_kings(state)
    while True:
        state = game.apply(state, next(proof.solutions(state, moves)))
        if proof.is_reached(state):
            return lead_in_kings(state) < before
        defence, left = max(proof.defences(state, moves - 1), key=lambda found: found[1] or 0)
        if not left:
            return False
        state, moves = game.apply(state, defence), left


def gobang_depth(proof: Proof, state: Any, most: int) -> int:
    """How deep it is worth looking. Four moves take seconds to rule out, so only where one threat wins."""
    if len(proof.tries(state, most)) < 3:
        return 0  # the first move is forced
    if most <= 3 or proof.can_force(state, 3):
        return most
    threats = (move for move in proof.tries(state, 3) if is_threat(proof, state, move))
    winning = islice((move for move in threats if proof.forces(state, move, most)), 2)
    return most if len(list(winning)) == 1 else 3


def examine(draft: Puzzle, wanted: Counter[tuple[Goal, int]]) -> tuple[Puzzle, int] | None:
    """The puzzle that a position makes, if it is one that is still wanted, and the size of its proof."""
    match = draft.match()
    game, state = match.rules, match.state
    proof = with_node_limit(
        proof_of(game, state, draft.goal), MOST_NODES * (4 if isinstance(game, Gobang) else 1)
    )
    most = proof.reach(state, max(moves for goal, moves in +wanted if goal == draft.goal))
    moves = proof.distance(state, gobang_depth(proof, state, most) if isinstance(game, Gobang) else most)
    if (
        moves is None
        or wanted[draft.goal, moves] <= 0
        or not (solution := only_solution(proof, state, moves))
    ):
        return None
    if draft.goal == "gain" and (
        proof_of(game, state, "win").can_force(state, min(moves, 3)) or crowns_rival(proof, state, moves)
    ):
        return None
    # A second way that is only one move slower would feel right too. In Gobang any four makes one.
    slower = with_node_limit(proof_of(game, state, draft.goal), 8 * MOST_NODES)
    if not isinstance(game, Gobang) and not only_solution(slower, state, moves + 1):
        return None
    return draft._replace(moves=moves, solution=game.write(solution)), proof.nodes


def may_end_soon(game: AnyGame, state: Any) -> bool:
    """Whether it is worth looking for a win: the rival is short of pieces, or of moves."""
    if isinstance(game, Gobang):
        return True
    rival = state._replace(seat=1 - state.seat)
    pieces = sum(piece.seat == rival.seat for piece in game.pieces(state).values())
    return not any(getattr(state, "hands", ())) and (pieces <= 3 or len(game.legal(rival)) <= 3)


def mine(name: str) -> list[Puzzle]:
    """From easy to hard: by the number of moves, and then by the size of the proof. At most one a game."""
    game, wanted = Match(name, ("A", "B")).rules, Counter(QUOTAS[name])
    found: dict[Puzzle, int] = {}
    for number in count():
        if not +wanted:  # a Counter's `+` leaves out the quotas that are filled
            break
        for draft in drafts(name, game, random.Random(f"{name} {number}"), {goal for goal, _ in +wanted}):
            try:
                examined = examine(draft, wanted)
            except TooLongError:
                continue
            if examined and examined[0] not in found:
                puzzle, proof_size = examined
                found[puzzle] = proof_size
                wanted[puzzle.goal, puzzle.moves] -= 1
                print(f"{len(found)} from game {number}: {puzzle}", file=sys.stderr)
                break
    return sorted(found, key=lambda puzzle: (puzzle.moves, found[puzzle]))


def drafts(name: str, game: AnyGame, rng: random.Random, goals: set[Goal]) -> Iterator[Puzzle]:
    positions = list(self_play(game, rng))
    rng.shuffle(positions)
    for goal in sorted(goals, reverse=True):
        for state, played in positions:
            if isinstance(game, Gobang):
                yield Puzzle(name, goal, 0, "", opening=" ".join(played))
            elif goal == "gain" or may_end_soon(game, state):
                yield Puzzle(name, goal, 0, "", position_text(game, state))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(QUOTAS))
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(QUOTAS):
        parser.error(f"there are no puzzles for {', '.join(sorted(unknown))}")
    for name in arguments.games or QUOTAS:
        file = FOLDER / f"{name}.jsonl"
        if arguments.check:
            puzzles = [Puzzle(**json.loads(line)) for line in file.read_text(encoding="utf-8").splitlines()]
        else:
            puzzles = mine(name)
        if wrong := [puzzle for puzzle in puzzles if not is_proved(puzzle)]:
            sys.exit(f"not proved: {wrong}")
        if not arguments.check:
            rows = ({key: value for key, value in puzzle._asdict().items() if value} for puzzle in puzzles)
            file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        print(f"{name}: {len(puzzles)} puzzles proved")


if __name__ == "__main__":
    main()
