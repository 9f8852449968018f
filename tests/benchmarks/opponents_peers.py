"""Other programs as opponents. Each is told every move, and asked for its own; moves are our texts."""

import re
import shutil
import time
from itertools import pairwise

from rules.fields import fields_in


class ReplayError(Exception):
    """The game is played again."""


class Player:
    drawn = False  # by a rule of the peer's own, after which it cannot play on
    concedes = None  # our score, once the peer thinks the game decided
    seconds_elsewhere = 0.0  # of CPU, in another process

    def hear(self, text):
        pass

    def close(self):
        pass


class Mcts(Player):
    """OpenSpiel's C++ search. It gets its time for every jump and every removal that is a choice."""

    def __init__(self, name, seconds, seed):
        import pyspiel

        game = pyspiel.load_game(name)
        self.state = game.new_initial_state()
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        self._bot = pyspiel.MCTSBot(
            game, rollouts, 2, 10**8, 500, True, seed, False, max_wall_clock_time=seconds
        )

    @property
    def drawn(self):
        return self.state.is_terminal() and not any(self.state.returns())

    def hear(self, text):
        for action in self.actions(fields_in(text), text):
            if not self.state.is_terminal():
                assert action in self.state.legal_actions(), text
                self.state.apply_action(action)

    def move(self, match):
        state, player, steps = self.state.clone(), self.state.current_player(), []
        while state.current_player() == player:
            legal = state.legal_actions()
            action = legal[0] if len(legal) == 1 else self._bot.step(state)
            steps += [field for field in self.fields(state, action) if [field] != steps[-1:]]
            state.apply_action(action)
        return next(text for text in match.legal() if list(fields_in(text))[: len(steps)] == steps)


class CheckersMcts(Mcts):
    def __init__(self, seconds, seed):
        super().__init__("checkers", seconds, seed)

    def fields(self, state, action):
        return re.findall("[a-h][1-8]", state.action_to_string(action))

    def actions(self, fields, text):
        return (self.state.string_to_action(here + there) for here, there in pairwise(fields))


class MillsMcts(Mcts):
    POINTS = fields_in("a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1")

    def __init__(self, seconds, seed):
        super().__init__("nine_mens_morris", seconds, seed)

    def fields(self, state, action):
        return [self.POINTS[point] for point in ([action] if action < 24 else divmod(action - 24, 24))]

    def actions(self, fields, text):
        points = [self.POINTS.index(field) for field in fields]
        return points if text.startswith("@") else [24 + 24 * points[0] + points[1], *points[2:]]


class PyDraughts(Player):
    def __init__(self, seconds, seed):
        from draughts import SimpleEngine
        from loguru import logger

        from tests.peers import CompulsoryBoard, move_text

        logger.remove()
        self._board, self._text = CompulsoryBoard(), move_text
        self._engine = SimpleEngine(depth_limit=40, time_limit=seconds)

    @property
    def drawn(self):
        return self._board.is_draw

    def hear(self, text):
        self._board.push(next(move for move in self._board.legal_moves if self._text(move) == text))

    def move(self, match):
        return self._text(self._engine.get_best_move(self._board))


class BsdGomoku(Player):
    """Played on its ordinary screen. It has no time limit, and opens in the middle."""

    COLUMNS, OURS = "ABCDEFGHJKLMNOPQRST", "abcdefghijklmnopqrs"
    PATIENCE = 60  # seconds

    def __init__(self, seconds, seed):
        import pexpect
        import pyte

        program = shutil.which("gomoku") or shutil.which("gomoku", path="/usr/games")
        if program is None:
            raise ImportError("gomoku, of the package bsdgames")
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._child = pexpect.spawn(program, dimensions=(24, 80), env={"TERM": "linux"})
        self._await("black or white")

    def _await(self, pattern):
        import pexpect

        deadline = time.monotonic() + self.PATIENCE
        while not (found := re.search(pattern, "\n".join(self._screen.display))):
            if time.monotonic() > deadline:
                raise ReplayError("the peer took over a minute")
            try:
                self._stream.feed(self._child.read_nonblocking(9999, 1))
            except pexpect.TIMEOUT:
                continue
        return found

    def move(self, match):
        if len(match.moves) < 2:
            self._child.sendline("black" if match.moves else "white")
        if match.moves:
            last = match.moves[-1]
            self._child.sendline(self.COLUMNS[self.OURS.index(last[1])] + last[2:])
        found = self._await(rf"(?m)^.{{44}} *{len(match.moves) + 1} +([A-T])(\d+) [\s\S]*^move\?")
        return f"@{self.OURS[self.COLUMNS.index(found[1])]}{found[2]}"

    def close(self):
        self._child.close(force=True)
