"""What Memory and Mikado share: a score a seat, of which the highest wins."""


def added(scores: tuple[int, ...], seat: int, points: int) -> tuple[int, ...]:
    return tuple(score + points if other == seat else score for other, score in enumerate(scores))


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))
