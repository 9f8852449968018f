"""The capturing games at the table: typed moves, why one is refused, and what there is to tell."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from rules.fields import bits, fields_in
from rules.game import Piece, Steps
from rules.games.draughts.engine import GRID, NAMES
from rules.games.draughts.hunt import Move
from rules.games.draughts.numbers import by_names
from rules.games.draughts.play import Board, DraughtsRules
from rules.notes import IllegalMove, Note, excerpt

_PATH = re.compile(r"[a-h][1-8](?: ?[-x:]? ?[a-h][1-8])+")


class Draughts(DraughtsRules):
    formats = ("pdn",)

    def meanings(self, state: Board, fields: Steps, *, capture: bool) -> list[Move]:
        """The first few moves that go along these fields, or else that capture between these two."""
        whole = [move for move in self.choices(state, fields) if len(move.path) == len(fields)]
        if len(fields) != 2 or (whole and (whole[0].captured or not capture)):
            return whole[:1]
        return list(islice(self.captures_between(state, *fields), 8))

    def read(self, state: Board, text: str) -> Move:
        """A capture may also be written with `-` or `:`, or by its ends where one path joins them."""
        text = (self.has_numbers and by_names(text)) or text
        fields = fields_in(text)
        if _PATH.fullmatch(text):
            moves = self.meanings(state, fields, capture="x" in text or ":" in text)
            if len(moves) > 1:
                raise IllegalMove("ambiguous", move=text, choices=", ".join(map(self.write, moves[:3])))
        else:
            if text.startswith("huff") and not state.huffable:
                raise IllegalMove("no-huff")
            typed = text.replace(" ", "")
            single = (move for move in self.choices(state, fields[:1]) if len(move.path) == 1)
            moves = [move for move in single if self.write(move).replace(" ", "") in (typed, "@" + typed)]
        if moves:
            return moves[0]
        why = self._refusal(state, text, fields) if fields else Note("unreadable")
        raise IllegalMove(why.code, **{"move": excerpt(text), **why.details})

    def _refusal(self, state: Board, text: str, fields: Steps) -> Note:
        if text.startswith("huff"):
            return Note("huff-which", fields=", ".join(GRID.named(state.huffable)))
        if text.startswith("@") and self.variant.reserves:
            return self._entry_obstacle(state, fields[0])
        if len(fields) > 1 and any(len(move.path) == len(fields) for move in self.choices(state, fields)):
            return Note("nothing-captured") if _PATH.fullmatch(text) else Note("unreadable")
        return self.obstacle(state, fields)

    def _entry_obstacle(self, state: Board, field: str) -> Note:
        entry = NAMES[self.entries[state.seat]]
        if not state.reserves[state.seat]:
            return Note("no-reserve")
        if field != entry:
            return Note("enter-at", field=entry)
        if not self._can_enter(state):
            return Note("field-taken", field=entry)
        return self._capture_due(state) or Note("unreadable")

    def _capture_due(self, state: Board) -> Note | None:
        fields = self.capturers(state)
        return Note("capture-due", fields=", ".join(sorted(fields))) if fields and not self.huffing else None

    def obstacle(self, state: Board, steps: Steps) -> Note:
        if wrong := self.piece_obstacle(state, steps):
            return wrong
        if len(steps) > 1 and self.choices(state, steps):
            return Note("capture-goes-on")
        if shortfall := self._shortfall(state, steps):
            return shortfall
        due = self._capture_due(state)
        if due and (len(steps) > 1 or steps[0] not in self.capturers(state)):
            return due
        king = state.kings >> GRID.numbers[steps[0]] & 1
        way = self.variant.king_way if king else self.variant.man_way
        return self.moving_obstacle(state, steps) or Note(way)

    def _shortfall(self, state: Board, steps: Steps) -> Note | None:
        """Whether this begins a capture that is too short, or lands where a capture does not go on."""
        seat, sides, hunts = state.seat, state.sides, self._hunts(state)
        path = tuple(GRID.numbers[field] for field in steps)
        for hunt in self.engine.any_hunts(seat, sides[seat], sides[1 - seat], state.kings):
            if hunts[0].due and hunt.follow(path) and not self.choices(state, steps):
                return Note("capture-most", count=hunts[0].due, fields=", ".join(self.capturers(state)))
            if len(path) > 1 and (trail := hunt.follow(path[:-1])) and path[-1] in hunt.landings(trail):
                return Note("land-to-go-on")
        return None

    def pieces(self, state: Board) -> Mapping[str, Piece]:
        return {
            NAMES[field]: Piece(seat, "king" if state.kings >> field & 1 else "man")
            for seat in (0, 1)
            for field in bits(state.sides[seat])
        }

    def in_hand(self, state: Board, seat: int) -> int:
        return state.reserves[seat]

    def lost(self, state: Board, seat: int) -> int:
        return self.men - state.sides[seat].bit_count() - state.reserves[seat]

    def taken(self, state: Board, move: Move) -> Steps:
        return GRID.named(move.captured)

    def jumped(self, state: Board, steps: Steps) -> Steps:
        """The pieces that a capture has jumped when it has got as far as `steps`."""
        path = tuple(GRID.numbers[field] for field in steps)
        trails = (hunt.follow(path) for hunt in self._hunts(state) if path)
        return next((GRID.named(trail.captured) for trail in trails if trail), ())

    def midway(self, state: Board, steps: Steps) -> Mapping[str, Piece]:
        pieces = dict(self.pieces(state))
        for field in self.jumped(state, steps) if self.variant.captured_leave_at_once else ():
            del pieces[field]
        if len(steps) > 1 and steps[0] in pieces:
            pieces[steps[-1]] = pieces.pop(steps[0])
        return pieces

    def huffs(self, state: Board) -> Sequence[Move]:
        if not state.huffable:
            return ()
        return [move for move in self.choices(state) if len(move.path) == 1 and move.captured]

    def task(self, state: Board, steps: Steps = ()) -> Note:
        if len(steps) > 1:
            return Note("capture-on")
        if state.huffable and not steps:
            return Note("may-huff")
        if not self.huffing and (hunts := self._hunts(state)):
            return Note("must-capture-most", count=hunts[0].due) if hunts[0].due > 1 else Note("must-capture")
        if not steps and self._can_enter(state):
            return Note("may-enter", field=NAMES[self.entries[state.seat]])
        return super().task(state, steps)

    def events(self, before: Board, move: Move, after: Board) -> Sequence[Note]:
        seat, end = before.seat, move.path[-1]
        if len(move.path) == 1:
            return [Note("huffed" if move.captured else "entered", seat=seat, field=NAMES[end])]
        code = "captured" if move.captured else "moved"
        events = [Note(code, seat=seat, move=self.write(move), count=move.captured.bit_count())]
        if after.kings >> end & 1 and not before.kings >> move.path[0] & 1:
            events.append(Note("crowned"))
        return events

    def headline(self, state: Board) -> Sequence[Note]:
        duty = "most-compulsory" if self.variant.most_pieces else "capture-compulsory"
        return [Note(self.variant.special), Note("huffing" if self.huffing else duty)]

    def standing(self, state: Board, seat: int) -> Note:
        kings = (state.sides[seat] & state.kings).bit_count()
        men = state.sides[seat].bit_count() - kings + state.reserves[seat]
        return Note("men-and-kings", men=men, count=kings) if kings else Note("men", count=men)
