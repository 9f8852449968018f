"""Solves Kniffel for one player: the average still to come, by the free rows and the upper sum."""

from itertools import combinations

import numpy as np

from rules.computer.dice.kniffel_turn import KEEPS, PER_POINT, SUMS
from rules.games.dice.kniffel import BONUS, BONUS_FROM, DICE, HANDS, ROWS, THROWS, UPPER, points_by_row


def table() -> bytes:
    """First the high bytes of all values and then the low ones, which packs better."""
    number = {keep: at for at, keep in enumerate(KEEPS)}
    leads_to = np.zeros((len(KEEPS), len(HANDS)))
    for keep in KEEPS:  # the longest come first
        if len(keep) == DICE:
            leads_to[number[keep], HANDS.index(keep)] = 1
        else:
            longer = [number[tuple(sorted((*keep, face)))] for face in range(1, 7)]
            leads_to[number[keep]] = leads_to[longer].mean(axis=0)
    leads_to = leads_to.astype(np.float32)
    parts = np.array(
        [[number[part] for size in range(DICE + 1) for part in combinations(hand, size)] for hand in HANDS]
    )
    points, sums = np.array([points_by_row(hand) for hand in HANDS]), np.arange(SUMS)
    next_sums = [
        np.minimum(BONUS_FROM, sums + points[:, [row]] * (row < len(UPPER))) for row in range(len(ROWS))
    ]
    gains = [
        (points[:, [row]] + BONUS * ((next_sums[row] == BONUS_FROM) & (sums < BONUS_FROM))).astype(np.float32)
        for row in range(len(ROWS))
    ]
    to_come = np.zeros((2 ** len(ROWS), SUMS), np.float32)
    for free in range(1, len(to_come)):
        rows = [row for row in range(len(ROWS)) if free >> row & 1]
        worth = np.max([gains[row] + to_come[free ^ 1 << row][next_sums[row]] for row in rows], axis=0)
        for _ in range(THROWS - 1):
            worth = (leads_to @ worth)[parts].max(axis=1)
        to_come[free] = leads_to[number[()]] @ worth
    values = np.rint(to_come * PER_POINT).astype(np.uint16).ravel()
    return np.concatenate([values >> 8, values & 255]).astype(np.uint8).tobytes()
