"""What every game promises, for every number of players and every option. New games get this for free."""

import random
from itertools import product

import pytest

from rules import IllegalMove, Match, catalogue
from rules.notes import SetupError

MOVE_CAP = 300
NONSENSE = [
    "",
    "nonsense",
    "7",
    "0 0 0",
    "z9-z8",
    "@",
    "a1-a1-a1",
    "resign 9",
    "keep 9",
    "\x1b[2J",
    "٣",
    "9" * 500,
]


def exclusive(entry, options):
    """Whether two of the options need different numbers of players."""
    changed = [name for name, value in options.items() if value != entry.options[name].default]
    return len(changed) > 1 and not any(matches(entry, options))


def option_sets(entry):
    """Every combination where there are few, and else each choice with the others at their default."""
    names, choices = list(entry.options), [option.choices for option in entry.options.values()]
    combinations = [dict(zip(names, values, strict=True)) for values in product(*choices)]
    if len(combinations) <= 8:
        return [options for options in combinations if not exclusive(entry, options)]
    return [{name: value} for name, values in zip(names, choices, strict=True) for value in values]


def setups():
    for entry in catalogue.values():
        for options in option_sets(entry):
            label = ",".join(f"{name}={value}" for name, value in options.items())
            yield pytest.param(entry, options, id=f"{entry.id}[{label}]")


def matches(entry, options):
    """One match for each number of players that these options go with."""
    for seats in entry.players:
        try:
            yield Match(entry.id, [f"P{seat}" for seat in range(seats)], options, seed=seats)
        except SetupError as refusal:
            assert refusal.code == "option-players"


def picture(match):
    return (match.state, match.turn, match.chance, match.over, match.winners, match.losers, match.scores)


def check_position(match, rng, thorough):
    before, legal = picture(match), match.legal()
    assert match.turn in range(len(match.players))
    assert match.chance != bool(legal), "a game that is not over has exactly one kind of thing to do"
    assert len(set(legal)) == len(legal)
    assert match.winners == match.losers == []
    assert len(match.scores) in (0, len(match.players))
    hash(match.state)
    for move in legal if thorough or len(legal) < 12 else rng.sample(legal, min(2, len(legal))):
        match.play(move)
        assert match.plies[-1].text == move
        match.undo()
        assert picture(match) == before
    for move in NONSENSE if thorough else [rng.choice(NONSENSE)]:
        played = len(match.plies)
        with pytest.raises(IllegalMove):
            match.play(move)
        assert (picture(match), len(match.plies)) == (before, played)
    return legal


@pytest.mark.parametrize(("entry", "options"), list(setups()))
def test_contract(entry, options):
    started = list(matches(entry, options))
    assert started
    for match in started:
        rng, pictures = random.Random(f"{entry.id} {options} {len(match.players)}"), []
        while not match.over and len(pictures) < MOVE_CAP:
            pictures.append(picture(match))
            legal = check_position(match, rng, thorough=len(pictures) % 40 == 2)
            if match.chance:
                thrown = match.roll()
                match.undo()
                assert match.roll() == thrown, "undo repeats the same throw"
            else:
                match.play(rng.choice(legal))

        if match.over:
            assert (match.turn, match.chance, match.legal()) == (None, False, [])
            # The King may be the Wicked Seven too.
            assert not set(match.winners) & set(match.losers) or entry.id == "koenig-pasch"
            with pytest.raises(IllegalMove):
                match.play(match.moves[-1])

        again = Match.from_record(match.record())
        assert (again.record(), again.moves, picture(again)) == (match.record(), match.moves, picture(match))

        while pictures:
            match.undo()
            assert picture(match) == pictures.pop()


WITH_COMPUTER = [entry for entry in catalogue.values() if entry.build(entry.players[0], {}).has_computer]


@pytest.mark.slow
@pytest.mark.parametrize("entry", WITH_COMPUTER, ids=lambda entry: entry.id)
@pytest.mark.parametrize("level", ["random", "easy", "medium", "hard"])
def test_the_computer_plays_legal_moves_repeatably(entry, level):
    match = Match(entry.id, [f"P{seat}" for seat in range(min(entry.players[-1], 2))], seed=1)
    while not match.over and len(match.plies) < 20:
        if match.chance:
            with pytest.raises(IllegalMove):
                match.suggest(level, nodes=50)
            match.roll()
        else:
            move = match.suggest(level, nodes=50)
            assert move == match.suggest(level, nodes=50)
            match.play(move)
