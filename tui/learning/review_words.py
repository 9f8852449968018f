"""What a review says, for its screen and for the command line."""

from collections import Counter

from rules.review import FAULTS, Review, Verdict
from tui.text.words import GameWords

MARKS: dict[Verdict, str] = {
    "forced": "=",
    "best": "!",
    "good": "+",
    "inaccuracy": "?!",
    "mistake": "?",
    "blunder": "??",
}


def percent(chance: float) -> int:
    return round(100 * chance)


def signed(chance: float) -> str:
    return f"{percent(chance):+}".replace("-", "−") if percent(chance) else "0"


def _faults_of(review: Review, seat: int) -> dict[Verdict, int]:
    """How many of each kind, the worst first."""
    counts = Counter(
        review.verdict(number) for number, played in review.played.items() if played.seat == seat
    )
    return {verdict: counts[verdict] for verdict in reversed(FAULTS) if counts[verdict]}


def faults_in_words(review: Review, seat: int, game_words: GameWords) -> dict[Verdict, str]:
    """Such as `one blunder` and `4 inaccuracies`."""
    return {
        kind: game_words(f"review.count.{kind}", count=count)
        for kind, count in _faults_of(review, seat).items()
    }


def basis_text(review: Review, game_words: GameWords) -> str:
    exact = {appraisal.exact for appraisal in review.appraisals.values()}
    return game_words(
        "review.partly-exact" if len(exact) > 1 else "review.exact" if True in exact else "review.estimate"
    )


def seat_text(review: Review, seat: int, game_words: GameWords) -> str:
    faults = list(faults_in_words(review, seat, game_words).values())
    listed = game_words.words.listed(faults) if faults else game_words("review.count.none")
    return game_words("review.seat", seat=seat, faults=listed)


def luck_text(review: Review, seat: int, game_words: GameWords) -> str:
    luck = percent(review.luck(seat))
    way = "for" if luck > 0 else "against" if luck else "even"
    return game_words(f"review.luck.{way}", luck=abs(luck), cost=max(0, percent(review.cost(seat))))


def verdict_text(review: Review, number: int, game_words: GameWords) -> str:
    """`A blunder: it loses 2 pieces. Chance 62% → 18%.`"""
    if (verdict := review.verdict(number)) is None:
        return game_words("review.not-yet")
    if review.was_lost(number):
        return game_words("review.lost-already")
    appraisal, said = review.appraisals[number], game_words(f"review.verdict.{verdict}")
    if verdict in FAULTS and appraisal.harm:
        said = f"{said}: {game_words.note('review.harm', appraisal.harm)}"
    before, after = percent(appraisal.before), percent(appraisal.chances[review.played[number].seat])
    key = "review.chance-falls" if before > after else "review.chance"
    return f"{said}. {game_words(key, before=before, after=after)}"


def better_text(review: Review, number: int, best: str, game_words: GameWords) -> str:
    """`best` is that move in words."""
    reason, key = review.appraisals[number].reason, "better" if review.verdict(number) in FAULTS else "also"
    return f"{game_words(f'review.{key}', best=best)} {game_words.note('hint', reason)}".strip()
