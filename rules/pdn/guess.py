"""Which game a file holds where its tags do not say. That is decided once, for the whole file."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from rules.games import catalogue
from rules.notes import RefusalError, SetupError
from rules.pdn.kinds import Kind, assumed_kind, is_silent, kind_of
from rules.pdn.text import GameText

USUAL = "dame"  # it is taken where several of our games fit

_GAMES_TRIED, _MOVES_TRIED = 30, 3000

Replays = Callable[[GameText, Kind], bool]


def kind_in_file(text: GameText, replays: Replays) -> Kind:
    """A game without moves, such as a forfeit, is of the kind that the others are. Raises SetupError."""
    if is_silent(text):
        return _decided(text, "commonest", lambda: _commonest(text.file.games, replays)) or kind_of(text)
    try:
        return kind_of(text)
    except SetupError as refusal:
        if refusal.code == "pdn-no-type" and (
            kind := _decided(text, "fitting", lambda: _fitting(text, replays))
        ):
            return kind
        raise


def _decided(text: GameText, question: str, decide: Callable[[], Kind | None]) -> Kind | None:
    if question not in text.file.answers:
        text.file.answers[question] = decide()
    kind: Kind | None = text.file.answers[question]
    return kind


def _commonest(games: Sequence[GameText], replays: Replays) -> Kind | None:
    kinds: dict[str, Kind] = {}
    counts = Counter[str]()
    for game in [each for each in games if not is_silent(each)][:_GAMES_TRIED]:
        with suppress(RefusalError):
            kind = kind_in_file(game, replays)
            kinds.setdefault(kind.game, kind)
            counts[kind.game] += 1
    return next((kinds[game] for game, _ in counts.most_common(1)), None)


def _is_untyped(text: GameText) -> bool:
    try:
        kind_of(text)
    except SetupError as refusal:
        return refusal.code == "pdn-no-type"
    return False


def _sample(games: Sequence[GameText]) -> list[GameText]:
    sample, moves = list[GameText](), 0
    for game in filter(_is_untyped, games):
        if not game.fault and len(game.moves) <= _MOVES_TRIED:
            sample.append(game)
            moves += len(game.moves)
        if len(sample) == _GAMES_TRIED or moves >= _MOVES_TRIED:
            break
    return sample


def _fitting(text: GameText, replays: Replays) -> Kind | None:
    """The one of our games by whose rules the most can be replayed. A few games of a file may have faults."""
    sample = _sample(text.file.games)
    kinds = [assumed_kind(entry.id) for entry in catalogue.values() if entry.family == "draughts"]
    counts = [sum(replays(game, kind) for game in sample) for kind in kinds]
    best = [kind for kind, count in zip(kinds, counts, strict=True) if count == max(counts) > 0]
    return best[0] if len(best) == 1 else next((kind for kind in best if kind.game == USUAL), None)
