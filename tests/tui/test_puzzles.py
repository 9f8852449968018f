"""Solving puzzles in the app."""

import pytest

from rules.puzzles import proof_of
from tests.tui.driver import new_host, playing, running
from tests.tui.move_input import make
from tests.tui.test_lessons import prompt
from tui.learning.exercise import Learner
from tui.learning.puzzle import PuzzleExercise, puzzles_for
from tui.model.seats import LOCAL, Seat
from tui.screens.routes import ShowPuzzles
from tui.text.words import Words

GAMES = ("dame", "checkers", "muehle", "gobang")


async def move(player, text, by="mouse"):
    exercise = player.page.exercise
    await make(player, player.match.read(text), by)
    await player.until(lambda: not exercise.awaits_reply)


async def solve(player, by="mouse"):
    """Gives the number of moves that it took."""
    exercise, made = player.page.exercise, 0
    while not exercise.is_finished:
        await move(player, exercise.game.write(exercise.solution()), by)
        made += 1
    return made


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_the_app_holds_out_as_long_as_it_can(game):
    async with running(size=(44, 30)) as player:
        await player.go(ShowPuzzles(game))
        await player.press("pageup")
        assert "puzzle 50" in player.text
        assert "in 4 moves" in prompt(player)
        assert await solve(player) == 4
        assert "Solved." in prompt(player)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_a_wrong_move_is_answered_and_can_be_taken_back(game):
    async with running() as player:
        await player.go(ShowPuzzles(game))
        before = player.match.moves
        await move(
            player, next(each for each in player.match.legal() if each != puzzles_for(game)[0].solution)
        )
        assert "Not this way" in prompt(player)
        assert len(player.match.moves) == len(before) + 2
        await player.press("enter")
        assert player.match.moves == before
        assert await solve(player) == 2
        assert "1 of 50 solved" in player.text


async def test_a_move_can_be_typed():
    async with running() as player:
        await player.go(ShowPuzzles("gobang"))
        before = player.match.moves
        await player.type("/zz\n")
        await player.press("slash", "f", "escape")
        assert player.match.moves == before
        await player.type(f"/{puzzles_for('gobang')[0].solution}\n")
        await player.until(lambda: not player.page.exercise.awaits_reply)
        assert (player.page.exercise.left, player.page.exercise.outcome) == (1, None)


async def test_a_long_text_that_comes_at_once_shows_its_end():
    async with running() as player:
        await player.go(ShowPuzzles("gobang"))
        await player.type(f"/{'far ' * 25}END")
        assert "END" in player.text


async def test_the_palette_opens_from_a_dialog_and_its_key_closes_it():
    async with running() as player:
        await player.go(ShowPuzzles("gobang"))
        await player.press("z", "ctrl+p")
        assert [type(screen).__name__ for screen in player.app.screen_stack[-2:]] == [
            "PuzzleScreen",
            "PaletteDialog",
        ]
        await player.press("ctrl+p")
        assert player.app.screen is player.page


async def test_a_wrong_move_at_gobang_is_answered_so_that_no_quick_win_is_left():
    learner = Learner(Seat("Anna", user=LOCAL), Words("en"), None)
    for puzzle in [each for each in puzzles_for("gobang") if each.moves == 2][:4]:
        exercise = PuzzleExercise(puzzle, learner)
        exercise.play(exercise.match.legal()[0])
        exercise.record(await exercise.find_reply())
        proof = proof_of(exercise.game, puzzle.match().state, "win")
        assert not proof.can_force(exercise.state, 2), puzzle


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_a_small_hint_comes_before_the_solution_which_does_not_count(game):
    async with running() as player:
        await player.go(ShowPuzzles(game))
        solution = puzzles_for(game)[0].solution
        await player.press("t")
        assert prompt(player).startswith("Hint:")
        assert solution.lstrip("@")[:2] in prompt(player)
        assert set(player.page.view.scene().hint) != set(player.steps_of(solution))
        await player.press("t")
        assert "The solution is" in prompt(player)
        assert player.page.view.scene().hint == player.steps_of(solution)
        await solve(player)
        assert "0 of 50 solved" in player.text


@pytest.mark.slow
@pytest.mark.parametrize("keys", [["u"], ["n", "pageup"], ["escape"]])
async def test_a_shown_solution_does_not_count_after_starting_again(keys):
    async with running() as player:
        await player.go(ShowPuzzles("dame"))
        await player.press("t", "t", "escape", *keys)
        if not hasattr(player.page, "exercise"):
            await player.go(ShowPuzzles("dame"))
        await solve(player)
        assert "That is how it goes" in prompt(player)
        assert "0 of 50 solved" in player.text


async def test_what_is_solved_is_remembered_for_each_user_and_is_no_past_game(own_home):
    host = new_host(own_home)
    async with playing("dame", host=host) as player:
        await player.press("question_mark", "z")
        await solve(player, "keys")
        await player.press("enter")
        assert "puzzle 2" in player.text
    host.close()
    host = new_host(own_home)
    assert host.games("") == []
    for user, title, score in [("", "puzzle 2", "1 of 50"), ("clara", "puzzle 1", "0 of 50")]:
        async with running(host=host, user=user) as player:
            await player.go(ShowPuzzles("dame"))
            assert title in player.text
            assert score in player.text
    host.close()


async def test_any_puzzle_is_chosen_from_the_list():
    async with running(language="de") as player:
        await player.go(ShowPuzzles("muehle"))
        await player.click_text("z Liste")
        await player.press("end", "up", "enter")
        assert "Rätsel 49" in player.text
        assert "schwer" in player.text


async def test_keys_typed_ahead_wait_for_the_defence():
    async with running() as player:
        home = player.page
        await player.go(ShowPuzzles("dame"))
        await player.press("t", "t", "enter", "enter", "n")
        await player.sees("puzzle 2")
        assert player.match.moves == []
        await player.press("escape")
        assert player.page is home


async def test_a_damaged_setting_counts_as_nothing_solved():
    async with running() as player:
        player.app.session.settings.set("puzzles dame", {"a": 1})
        await player.go(ShowPuzzles("dame"))
        await solve(player)
        assert "1 of 50 solved" in player.text


@pytest.mark.parametrize(
    ("game", "number", "slower", "said"),
    [
        ("gobang", 4, "@j2", "That wins too, but more slowly: in 3 moves."),
        ("checkers", 24, "f2-g3", "too, but more slowly: in 6 moves."),
    ],
)
async def test_a_slower_win_is_called_one(game, number, slower, said):
    async with running() as player:
        await player.go(ShowPuzzles(game))
        await player.press(*["n"] * number)
        before = player.match.moves
        await move(player, slower)
        assert said in prompt(player)
        await player.press("enter")
        assert player.match.moves == before
        assert "0 of 50 solved" in player.text
