"""The lessons: which games have one, that each can be played through, and how they are offered."""

import random
from copy import copy
from functools import partial

import polib
import pytest

from rules import Match, catalogue
from rules.games.dice.tricks import Trick
from tests.tui.driver import new_host, playing, running
from tests.tui.headless import NAMES
from tests.tui.move_input import make
from tui.actions import PickField
from tui.learning.lesson import Lesson, Step, lesson_for
from tui.learning.shelf import lesson_file
from tui.paint.canvas import wrap
from tui.screens.routes import SetUp, ShowLesson
from tui.text.words import FOLDER, Words

TAUGHT = [game for game in catalogue if lesson_file(game).exists()]
ONE_OF_A_KIND = ("checkers", "malefiz", "memory", "mikado", "streichhoelzer", "chicago", "fuenfzehn")
OFFER = "Press y"


def has_a_decision(game):
    entry, rng = catalogue[game], random.Random(game)
    for seed in range(3):
        match = Match(game, NAMES[: entry.players[0]], seed=seed)
        while not match.over and len(match.plies) < 30:
            if len(match.legal()) > 1:
                return True
            match.roll() if match.chance else match.play(rng.choice(match.legal()))
    return False


def prompt(player):
    return " ".join(" ".join(player.lines[-1 - player.page.prompt_rows : -1]).split())


def test_every_game_with_a_decision_has_a_lesson():
    """A trick is no game, and explains itself at its table."""
    tricks = {
        game for game in catalogue if isinstance(catalogue[game].build(catalogue[game].players[0], {}), Trick)
    }
    assert set(TAUGHT) == set(filter(has_a_decision, catalogue)) - tricks
    assert {path.stem for path in lesson_file("dame").parent.iterdir()} == set(TAUGHT)


@pytest.mark.parametrize("game", TAUGHT)
def test_a_lesson_is_short_and_a_variant_builds_on_its_parent(game):
    lesson = lesson_for(game)
    assert 2 <= len(lesson.steps) <= (4 if lesson.parent else 6)
    assert len({step.name for step in lesson.steps}) == len(lesson.steps)
    if lesson.parent:
        assert lesson_for(lesson.parent).parent is None


@pytest.mark.parametrize("game", TAUGHT)
def test_no_move_that_wins_is_called_wrong(game):
    lesson = lesson_for(game)
    for number, step in enumerate(lesson.steps):
        match = lesson.match_for(number)
        for move in step.main_line[:-1]:
            match.play(move)
        if match.turn == step.seat:
            results = {move: match.read(move).result for move in match.legal()}
            winning = [move for move, result in results.items() if result and step.seat in result.winners]
            assert all(step.accepts(len(step.moves) - 1, move) for move in winning)


def accepted_endings(match, step, made=0):
    if made == len(step.moves):
        yield match
        return
    has_others = "|" in step.moves[made]
    for move in filter(partial(step.accepts, made), match.legal()) if has_others else [step.moves[made]]:
        following = copy(match)
        following.play(move)
        yield from accepted_endings(following, step, made + 1)


def can_strike(rules, state):
    """Whether the seat to move can take a piece or win, with any throw."""
    if rules.is_chance(state):
        thrown = (rules.apply(state, throw) for throw, _ in rules.outcomes(state))
        return any(can_strike(rules, each) for each in thrown if not rules.is_chance(each))
    return any(
        rules.taken(state, move) or rules.result(rules.apply(state, move)) for move in rules.legal(state)
    )


def untrue_claims(lesson, number):
    step, began, untrue = lesson.steps[number], lesson.match_for(number), set()
    for match in accepted_endings(began, step):
        rules = match.rules
        facts = {"won"} if match.winners == [step.seat] else {"again"} if match.turn == step.seat else set()
        if "safe" in step.happens and not can_strike(rules, match.state):
            facts.add("safe")
        for at, ply in enumerate(match.plies[len(began.plies) :], len(began.plies)):
            for event in rules.events(match.after(at).state, ply.move, ply.state):
                facts.add(event.code)
                facts |= {
                    f"{event.code} {key}={getattr(value, 'code', value)}"
                    for key, value in event.details.items()
                }
        untrue |= {claim for claim in step.happens if facts.isdisjoint(claim.split("|"))}
    return untrue


@pytest.mark.parametrize("game", TAUGHT)
def test_what_a_step_says_happens_with_every_move_that_it_accepts(game):
    lesson = lesson_for(game)
    for number, step in enumerate(lesson.steps):
        assert step.happens, step.name
        assert not untrue_claims(lesson, number), step.name
        if "have won" in Words("en")(f"lesson.{game}.{step.name}.done"):
            assert "won" in step.happens


def test_a_catch_on_a_bench_and_a_flight_into_danger_are_found_out():
    catch = Step("catch", ["5", "b6-e8"], ["caught"], pieces=["b6", "e8"])
    flight = Step("flight", ["2", "h7-h9"], ["safe"], pieces=["h7", "h11"])
    lesson = Lesson("fang-den-hut", [catch, flight])
    assert [untrue_claims(lesson, number) for number in (0, 1)] == [{"caught"}, {"safe"}]


@pytest.mark.parametrize("language", ["en", "de"])
def test_all_words_belong_to_a_step_and_fit(language):
    steps = {f"lesson.{game}.{step.name}" for game in TAUGHT for step in lesson_for(game).steps}
    for entry in polib.pofile(str(FOLDER / language / "lessons.po")):
        assert entry.msgid.removesuffix(".done").removesuffix(".wrong") in steps
        assert len(wrap(entry.msgstr, 78)) <= 2
        assert len(wrap(entry.msgstr, 42)) <= 3
        if entry.msgid in steps:
            assert sum(map(entry.msgstr.count, ".!?")) == 1, "a task is one sentence"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "by"), [*((game, "mouse") for game in TAUGHT), *((game, "keys") for game in ONE_OF_A_KIND)]
)
async def test_a_lesson_is_played_through(game, by):
    language, size = ("en", (80, 24)) if by == "keys" else ("de", (44, 30))
    words = Words(language)
    async with running(language=language, size=size) as player:
        home = player.page
        await player.go(ShowLesson(game))
        for step in lesson_for(game).steps:
            key, exercise = f"lesson.{game}.{step.name}", player.page.exercise
            began = len(player.match.plies)
            assert words(key) in prompt(player)
            assert player.links, "the board does not fit"
            while not exercise.is_finished:
                played = len(player.match.plies)
                player.page.view.reset()  # without the marks, since the moves are made from scratch
                await player.wait_idle()
                await make(player, player.match.read(exercise.due), by)
                await player.until(lambda exercise=exercise: not exercise.awaits_reply)
                assert len(player.match.plies) > played, player.text
            assert player.match.moves[began:] == step.main_line
            assert words(f"{key}.done") in prompt(player)
            await (player.press("enter") if by == "keys" else player.click_text("Enter "))
        assert player.page is home
        assert player.app.session.host.games("") == []


@pytest.mark.slow
@pytest.mark.parametrize("game", ["halma", "fang-den-hut", "hohe-hausnummer"])
async def test_who_follows_the_marks_needs_only_enter(game):
    async with running() as player:
        home = player.page
        await player.go(ShowLesson(game))
        for _ in range(40):
            if player.page is home:
                break
            if not player.page.exercise.step.marked and not getattr(player.page.view, "selection", None):
                await player.press("t")
            await player.press("enter")
        assert player.page is home, player.text


async def test_a_wrong_move_gets_a_kind_word_and_changes_nothing():
    async with running() as player:
        await player.go(ShowLesson("kleine-muehle"))
        await player.press(*["enter"] * 4)
        before = player.match.moves
        assert player.page.view.scene().hint == ()
        await player.click_on(PickField("a3"))
        assert "Then Black would win." in prompt(player)
        assert player.match.moves == before
        assert player.page.view.scene().hint == ("c1",)
        await player.press("enter")
        assert "Well spotted!" in prompt(player)


async def test_a_move_against_the_rules_is_told_the_rule():
    async with running() as player:
        await player.go(ShowLesson("dame"))
        await player.click_on(PickField("c3"))
        await player.click_on(PickField("e5"))
        assert prompt(player).startswith("Nice try! ")
        await player.press("up")
        assert prompt(player) == Words("en")("lesson.dame.step")


async def test_any_move_is_right_where_the_task_says_so():
    async with running() as player:
        await player.go(ShowLesson("dame"))
        await player.move_by_mouse("g3-h4")
        assert "Well done!" in prompt(player)
        await player.press("u")
        assert player.match.moves == []


@pytest.mark.parametrize("size", [(80, 24), (44, 30)])
async def test_a_variant_leads_to_its_parent_and_back(size):
    async with running(size=size) as player:
        await player.go(ShowLesson("checkers"))
        await player.click_text("Learn German Draughts first")
        assert player.match.game == "dame"
        await player.press("escape")
        assert player.match.game == "checkers"


async def test_the_lesson_is_under_the_question_mark_and_in_the_menu():
    async with running(SetUp("malefiz", None)) as player:
        await player.press("question_mark")
        assert "Puzzles" not in player.text
        await player.press("z")
        await player.click_text("First steps")
        assert "1 of 5" in player.text
        await player.press("escape")
        assert not player.dialogs
    async with running() as player:
        await player.type("halma")
        await player.press("ctrl+p", *"first", "enter")
        assert player.match.game == "halma"


async def test_a_game_without_a_decision_offers_none():
    async with playing("xanthippe") as player:
        assert OFFER not in player.text
        await player.press("y")
        assert "no lesson" in player.text
        await player.press("question_mark")
        assert "y First steps" not in player.text


async def test_the_offer_costs_no_key_and_is_made_once_to_each_user():
    host = new_host()
    async with playing("dame", host=host) as player:
        assert OFFER in player.text
        await player.move_by_keys("c3-d4")
        assert OFFER not in player.text
        await player.press("u")
        assert OFFER not in player.text
        await player.move_by_keys("c3-d4")
    for game, user, is_offered in [("dame", "", False), ("muehle", "", True), ("dame", "clara", True)]:
        async with playing(game, host=host, user=user) as player:
            assert (OFFER in player.text) == is_offered
    host.close()


@pytest.mark.parametrize("size", [(80, 24), (44, 30)])
async def test_the_offer_leads_to_the_lesson_and_back_to_the_table(size):
    host = new_host()
    async with playing("pachisi", host=host, size=size) as player:
        table = player.page
        await player.click_text(OFFER)
        assert "1 of 6" in player.text
        await player.press("enter", "enter", "escape")
        assert player.page is table
        assert player.match.moves == []
        assert OFFER not in player.text
    async with playing("pachisi", host=host) as player:
        assert OFFER not in player.text
    host.close()


async def test_who_only_keeps_the_score_is_offered_nothing():
    async with playing("chicago", dice="sheet") as player:
        assert OFFER not in player.text
