import random

from rules import Match, catalogue
from rules.sheet import Place, Sheet

DICE_GAMES = [entry for entry in catalogue.values() if entry.family == "dice"]


def played(game, players, moves, **options):
    """A match after `moves`, which stand between commas."""
    match = Match(game, ["Anna", "Ben", "Clara", "Dora", "Emil", "Fritz", "Gerd", "Hanna"][:players], options)
    for move in filter(None, moves.split(", ")):
        match.play(move)
    return match


def play_out(match, seed=0, level="random", most=2000):
    rng = random.Random(seed)
    while not match.over and len(match.plies) < most:
        if match.chance:
            match.roll()
        else:
            match.play(rng.choice(match.legal()) if level == "random" else match.suggest(level, nodes=1))
    return match


def sheet_of(match):
    sheet = Sheet(match.rules, match.after(0).state)
    sheet.follow(match.plies)
    return sheet


def column(match, seat):
    sheet = sheet_of(match)
    return [sheet.cell(Place(row, seat)) for row in range(sheet.rows)]
