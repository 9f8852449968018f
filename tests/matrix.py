"""What runs only in the full matrix, which `FULL_MATRIX=1 pytest` runs, as `.ci/run` does.

Each test in `SAMPLED` has many cases, and a plain `pytest` runs one case of each kind. The sample is taken
after `-k`, so `pytest -k GAME` runs each of these tests with that game. A test that is marked `slow` is left
out, unless it is asked for by `-k` or by its name.
"""

import os
from functools import cache
from zlib import crc32

from rules import Match, catalogue
from tests.tui.bare_view import BareView
from tui.boards.board import BoardView
from tui.boards.dice.pictures import picture_of

FULL = os.environ.get("FULL_MATRIX") == "1"
NOT_TAKEN = object()


# Kinds of case. Each function takes the parameters of a case.


def game(case):
    return case["game"] if "game" in case else case["entry"].id


def family(case):
    return catalogue[game(case)].family


@cache
def _view_of(game):
    return BareView(Match(game, [f"P{seat}" for seat in range(catalogue[game].players[0])], seed=1)).view


def view(case):
    """The class of the game's view, and of the painter that draws its board."""
    shown = _view_of(game(case))
    return type(shown), type(getattr(shown, "painter", None))


def drawing(case):
    """The view, and for a dice game also the picture under its dice."""
    return view(case), picture_of(game(case)) if family(case) == "dice" else None


def controls(case):
    """The class of the view, and for a dice game also the controls of its tray."""
    shown = _view_of(game(case))
    return type(shown), frozenset(getattr(shown.player.game, "controls", {}).values())


def inputs(case):
    """As `controls`, but the boards of a family count as one kind."""
    return family(case) if isinstance(_view_of(game(case)), BoardView) else controls(case)


def shortest(kind):
    """Of each kind, only the games that the catalogue calls the shortest."""

    def kind_of(case):
        minutes = min(entry.minutes for entry in catalogue.values() if kind({"entry": entry}) == kind(case))
        return kind(case) if catalogue[game(case)].minutes == minutes else NOT_TAKEN

    return kind_of


def by(*names):
    return lambda case: tuple(case[name] for name in names)


def both(first, second):
    return lambda case: (first(case), second(case))


def any_one(case):
    return None


def some(count):
    """At most so many cases. Their parameters must be plain values."""
    return lambda case: crc32(repr(list(case.values())).encode()) % count


SAMPLED = {
    "rules/dice/test_computer.py": {"test_hard_beats_easy": any_one},
    "rules/race/test_whole_games.py": {"test_a_seeded_game_ends_with_every_piece_accounted_for": by("id")},
    "rules/test_board_computers.py": {
        "test_a_crossing_ends_with_a_full_camp": by("level"),
        "test_a_crossing_without_a_way_back_does_not_jam": any_one,
        "test_hard_finishes_a_won_ending_against_hard": game,
    },
    "rules/test_board_hints.py": {"test_every_hint_has_a_worded_reason_even_with_no_time": view},
    "rules/test_contract.py": {
        "test_contract": drawing,
        "test_the_computer_plays_legal_moves_repeatably": both(family, by("level")),
    },
    "rules/test_learned_play.py": {"test_no_level_opens_the_same_way_every_time": game},
    "rules/test_review.py": {"test_every_decision_of_every_game_gets_a_verdict": inputs},
    "rules/test_solved.py": {"test_hard_takes_the_shortest_win_and_lets_no_draw_slip": any_one},
    "tui/test_boards.py": {"test_no_run_of_keys_and_clicks_breaks_the_table": family},
    "tui/test_commands.py": {
        "test_a_command_is_offered_exactly_when_it_can_be_done": some(5),
        "test_every_key_of_a_screen_has_a_row_and_every_row_words": some(5),
        "test_the_palette_reaches_every_screen_from_every_other": any_one,
    },
    "tui/test_dice_text.py": {"test_the_sheet_and_the_tray_have_wording": controls},
    "tui/test_dice_tray.py": {
        "test_a_full_table_can_be_drawn_on_any_terminal": drawing,
        "test_a_hint_leaves_only_enter_to_be_pressed": some(3),
        "test_a_throw_costs_its_digits_and_nothing_more": controls,
        "test_the_mouse_alone_ends_a_game_against_the_computer": controls,
    },
    "tui/test_every_game.py": {"test_a_game_is_played_to_its_end": shortest(inputs)},
    "tui/test_fit.py": {
        "test_a_full_table_shows_all_its_words": drawing,
        "test_a_table_of_computers_shows_all_its_words": view,
        "test_every_screen_can_be_read_in_every_look": some(2),
        "test_names_keep_the_columns_straight": view,
        "test_no_sign_has_the_colour_of_its_ground": view,
        "test_the_large_pictures_of_the_dice_games_cut_off_no_word": drawing,
        "test_the_linux_console_gets_the_signs_of_its_font_and_keeps_umlauts": drawing,
        "test_the_longest_names_give_way_to_the_task": view,
        "test_the_picker_shows_every_title_blurb_and_preview": any_one,
        "test_the_set_up_shows_every_choice": family,
    },
    "tui/test_lessons.py": {"test_a_lesson_is_played_through": inputs},
    "tui/test_monkey.py": {
        "test_no_lesson_or_puzzle_breaks": both(family, by("round")),
        "test_no_other_screen_breaks": some(6),
        "test_no_table_breaks": both(view, by("round")),
    },
    "tui/test_output.py": {
        "test_a_board_that_is_amended_is_the_board_drawn_anew": view,
        "test_a_step_in_a_list_sends_few_bytes": lambda case: type(case["route"]),
    },
    "tui/test_painting.py": {"test_painting_again_or_at_another_size_changes_nothing_that_a_key_does": view},
    "tui/test_plain.py": {"test_every_game_is_played_and_described": inputs},
    "tui/test_play.py": {"test_every_game_fits_80x24_and_says_when_it_cannot": view},
    "tui/test_race_boards.py": {"test_the_end_of_a_game_by_keys_and_mouse_in_turn": view},
    "tui/test_review.py": {"test_every_game_can_be_painted_and_worded_at_each_decision": view},
    "tui/test_score_keeping.py": {"test_after_any_keys_the_sheet_is_that_of_the_moves": controls},
    "tui/test_sweeps.py": {
        "test_every_field_is_offered": both(view, controls),
        "test_every_position_is_painted": drawing,
        "test_every_puzzle_is_painted_however_its_matches_lie": any_one,
    },
    "tui/test_tabletop_boards.py": {"test_every_puzzle_can_be_solved_by_mouse": some(3)},
    "tui/test_terminal.py": {
        "test_no_move_that_was_shown_is_lost_to_a_kill_at_any_moment": any_one,
        "test_each_terminal_gets_what_it_can_show": some(3),
    },
    "tui/test_text.py": {"test_everything_a_game_says_has_wording": inputs},
}


def _place_of(item):
    return item.nodeid.partition("::")[0].removeprefix("tests/"), item.name.partition("[")[0]


def left_out(items):
    """The cases that a sample does not take. Which one it takes varies from test to test, but not by run."""
    taken, others = set(), []
    for item in sorted(items, key=lambda item: crc32(item.name.encode())):
        file, name = _place_of(item)
        if kind_of := SAMPLED.get(file, {}).get(name):
            kind = (file, name, kind_of(item.callspec.params))
            if kind in taken or NOT_TAKEN in kind:
                others.append(item)
            taken.add(kind)
    return others
