"""Homes that exchange backups come to agree, and lose nothing on the way."""

import asyncio
import json
import os
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from rules.notes import RefusalError
from tests.tui.driver import new_host
from tests.tui.storing import chicago, run_sql, start, stored_moves
from tui.cli import main
from tui.history.book import Book
from tui.history.renaming import rename
from tui.history.treasury import Treasury
from tui.model.seats import LOCAL
from tui.scoring.season import Span
from tui.store.backup import open_backup, write_backup
from tui.store.merge import merge_backup
from tui.store.replay import load_match
from tui.store.settings import Settings

SAMPLES = Path(__file__).parent.parent / "samples"
NAMES = ("Anna", "Ben", "Clara", "Dora", "Emil")
THROWS = (111, 116, 166, 223, 224)
homes, names, throws, picks = (
    st.integers(0, 2),
    st.sampled_from(NAMES),
    st.sampled_from(THROWS),
    st.integers(0, 9),
)


def shown(host):
    """History, season and kitties, without the numbers that each file gives its rows."""
    book = Book(host, LOCAL)
    history = [
        (game.uid, game.players, game.counts, game.stake, game.started, load_match(host.database, game).moves)
        for game in host.games(LOCAL)
    ]
    season = [
        (each.name, each.evenings, each.games, each.wins, each.marks, each.pays)
        for each in asyncio.run(book.season(Span())).standings
    ]
    kitties = [asyncio.run(Treasury(book).kitty(group)) for group in ("", "Pub", "Family")]
    for kitty in kitties:
        charged = sum(each.amount for each in kitty.entries if each.kind in ("marks", "dues", "fine"))
        spent = sum(each.amount for each in kitty.entries if each.kind == "expense")
        assert kitty.cash + sum(each.owes for each in kitty.people) == charged - spent
    entries = [[each._replace(evening=None) for each in kitty.entries] for kitty in kitties]
    return history, season, [(kitty.cash, kitty.people) for kitty in kitties], entries


def take(host, path):
    with path.open("rb") as file, closing(open_backup(str(path), b"", file).connection) as backup:
        done = []
        assert host.database.write(lambda connection: done.append(merge_backup(connection, backup)))
    return done[-1]


class ThreeHomes(RuleBasedStateMachine):
    clock = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.hosts = [new_host() for _ in range(3)]
        self.backups = []
        self.played, self.deleted = set(), set()

    def book(self, home):
        return Book(self.hosts[home], LOCAL)

    def game(self, home, pick):
        games = self.hosts[home].games(LOCAL)
        return games[pick % len(games)] if games else None

    @rule(home=homes, scores=st.dictionaries(names, throws, min_size=2, max_size=3))
    def play(self, home, scores):
        table = chicago(self.hosts[home], **scores)
        self.played.add(table.stored.uid)
        self.hosts[home].release(table)

    @rule(home=homes, pick=picks, throw=throws)
    def correct(self, home, pick, throw):
        if game := self.game(home, pick):
            table = self.hosts[home].resume(game)
            table.correct(LOCAL, 0, f"result {' '.join(str(throw))}")
            self.hosts[home].release(table)

    @rule(home=homes, old=names, new=st.sampled_from((*NAMES, "Zoe")))
    def rename_or_merge(self, home, old, new):
        with suppress(RefusalError):
            asyncio.run(rename(self.book(home), old, new, Settings(self.hosts[home].database, LOCAL)))

    @rule(home=homes, pick=picks, new=names)
    def rename_on_the_sheet(self, home, pick, new):
        if game := self.game(home, pick):
            table = self.hosts[home].resume(game)
            with suppress(RefusalError):
                table.rename(LOCAL, 0, new)
            self.hosts[home].release(table)

    @rule(
        home=homes,
        pick=picks,
        stake=st.sampled_from((0, 20, 50)),
        whole=st.booleans(),
        group=st.sampled_from(("Pub", "Family")),
    )
    def restake(self, home, pick, stake, whole, group):
        if game := self.game(home, pick):
            book = self.book(home)
            book.save(book.evening_of(game), restake=whole, stake=stake, dues=2 * stake, group=group)

    @rule(home=homes, pick=picks)
    def discount(self, home, pick):
        if game := self.game(home, pick):
            self.book(home).set_counts(game.id, not game.counts)

    @rule(home=homes, pick=picks)
    def delete(self, home, pick):
        if game := self.game(home, pick):
            self.book(home).delete(game.id)
            self.deleted.add(game.uid)

    @rule(home=homes, name=names, kind=st.sampled_from(("fine", "payment", "expense")))
    def enter(self, home, name, kind):
        Treasury(self.book(home)).add("Pub", kind, name, 30)

    @rule(hours=st.sampled_from((1, 24)))
    def wait(self, hours):
        self.clock.wait(hours)

    @rule(home=homes)
    def back_up(self, home):
        self.backups.append(Path(self.folder.name, str(len(self.backups))))
        write_backup(self.hosts[home].database, self.backups[-1])

    @rule(home=homes, pick=picks)
    def import_any_backup(self, home, pick):
        if self.backups:
            take(self.hosts[home], self.backups[pick % len(self.backups)])

    def send(self, source, target):
        self.back_up(source)
        return take(self.hosts[target], self.backups[-1])

    @rule(one=homes, step=st.integers(1, 2), at_once=st.booleans())
    def exchange(self, one, step, at_once):
        other = (one + step) % 3
        if at_once:  # each writes a backup before either imports
            self.back_up(other)
            self.send(one, other)
            take(self.hosts[one], self.backups[-2])
        else:
            self.send(one, other)
            self.send(other, one)
        agreed = shown(self.hosts[one])
        assert shown(self.hosts[other]) == agreed
        assert not self.send(one, other).changed_anything
        assert not self.send(other, one).changed_anything
        assert shown(self.hosts[one]) == shown(self.hosts[other]) == agreed

    def teardown(self):
        for source, target in ((0, 1), (1, 2), (2, 0), (2, 1), (0, 1), (0, 2)):
            self.send(source, target)
        first, *others = map(shown, self.hosts)
        assert others == [first, first]
        assert {game[0] for game in first[0]} >= self.played - self.deleted
        for host in self.hosts:
            host.close()
        self.folder.cleanup()


def test_three_homes_come_to_agree(clock, monkeypatch):
    monkeypatch.setattr(ThreeHomes, "clock", clock)
    rounds = int(os.environ.get("EXCHANGE_ROUNDS", "12"))
    run_state_machine_as_test(ThreeHomes, settings=settings(max_examples=rounds, stateful_step_count=30))


@pytest.fixture
def at(tmp_path, monkeypatch, capsys, clock):
    """Runs a command in the home of that name."""
    monkeypatch.chdir(tmp_path)

    def run(home, command, status=0):
        monkeypatch.setenv("SPIELKISTE_HOME", str(tmp_path / home))
        assert main(command.split()) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in command else out

    return run


@pytest.fixture
def home(tmp_path):
    hosts = []
    yield lambda name: hosts.append(new_host(tmp_path / name)) or hosts[-1]
    for host in hosts:
        host.close()


def carry(at, source, target):
    at(source, "backup stick.db")
    return at(target, "import stick.db")


def debts(at, home):
    return {each["name"]: each["owes"] for each in at(home, "kitty --json")["people"]}


def pub_evening(host):
    book = Book(host, LOCAL)
    evening = book.save(book.current(), group="Pub", stake=50)
    host.release(chicago(host, Anna=111, Ben=223))
    return book.save(evening, closed=True)


def test_a_correction_arrives_as_the_game_itself(at, home):
    pub_evening(a := home("a"))
    carry(at, "a", "b")
    a.resume(a.find(LOCAL, 1)).correct(LOCAL, 0, "result 2 2 2")
    assert "1 was brought up to date" in carry(at, "a", "b")
    assert (debts(at, "b"), len(at("b", "history --json"))) == ({"Anna": 50, "Ben": 0}, 1)


def test_where_both_corrected_a_game_the_later_counts_and_the_other_is_named(at, home):
    pub_evening(a := home("a"))
    carry(at, "a", "b")
    a.resume(a.find(LOCAL, 1)).correct(LOCAL, 0, "result 2 2 2")
    (b := home("b")).resume(b.find(LOCAL, 1)).correct(LOCAL, 1, "result 2 2 4")
    assert "Game 1 (2026-12-18, Chicago, Anna, Ben) was changed on both sides" in carry(at, "a", "b")
    for source, target in ("ba", "ab", "ba"):
        carry(at, source, target)
    for name in "ab":
        assert sorted(game["scores"] for game in at(name, "history --json")) == [[6, 7], [300, 8]]
        assert debts(at, name) == {"Ben": 50, "Anna": 0}


def test_every_later_change_arrives_and_no_earlier_one_returns(at, home):
    evening = pub_evening(a := home("a"))
    Settings(a.database, LOCAL).set("puzzles dame", ["1"])
    at("a", "backup early.db")
    at("b", "import early.db")
    book = Book(a, LOCAL)
    book.save(evening, restake=True, stake=70, group="Inn", date=evening.date.replace(day=17))
    Settings(a.database, LOCAL).set("puzzles dame", ["1", "2"])
    at("a", "rename Ben Bernd")
    carry(at, "a", "b")
    at("b", "import early.db")
    assert at("b", "evenings --json") == [
        {"id": 1, "date": "2026-12-17", "group": "Inn", "players": ["Anna", "Bernd"], "games": [1]}
    ]
    assert debts(at, "b") == {"Bernd": 70, "Anna": 0}
    assert Settings(home("b").database, LOCAL).get("puzzles dame") == ["1", "2"]
    book.set_counts(1, False)
    carry(at, "a", "b")
    at("b", "import early.db")
    assert at("b", "season --json") == []


def test_games_played_under_the_old_name_elsewhere_get_the_new_one(at, home):
    pub_evening(home("a"))
    pub_evening(b := home("b"))
    Settings(b.database, LOCAL).set("players", ["Anna", "Ben"])
    at("a", "rename Ben Bernd")
    carry(at, "a", "b")
    assert debts(at, "b") == {"Bernd": 100, "Anna": 0}
    assert Settings(b.database, LOCAL).get("players") == ["Anna", "Bernd"]


def test_an_imported_evening_does_not_take_over_tonights(at, home):
    for name, group in (("b", "Ours"), ("a", "Theirs")):
        book = Book(host := home(name), LOCAL)
        book.save(book.current(), group=group)
        chicago(host, Anna=111, Ben=223)
    carry(at, "a", "b")
    chicago(home("b"), Anna=111, Ben=223)
    assert {each["group"]: len(each["games"]) for each in at("b", "evenings --json")} == {
        "Ours": 2,
        "Theirs": 1,
    }


def test_the_next_evening_is_like_the_last_of_ones_own_group(at, home):
    for name, group, stake in (("b", "Ours", 10), ("a", "Ours", 20), ("a", "Theirs", 30)):
        book = Book(host := home(name), LOCAL)
        evening = book.save(book.current(), group=group, stake=stake)
        chicago(host, Anna=111, Ben=223)
        book.save(evening, closed=True)
    carry(at, "a", "b")
    following = Book(home("b"), LOCAL).current()
    assert (following.group, following.stake) == ("Ours", 20)


def test_a_backup_replaces_only_a_backup_that_holds_nothing_new(at, home, tmp_path):
    start(a := home("a"), "@a1")
    carry(at, "a", "b")
    start(a, "@d1")
    at("a", "backup stick.db")
    stick = Path("stick.db").read_bytes()
    assert "Import it first" in at("b", "backup stick.db", 1)
    assert Path("stick.db").read_bytes() == stick
    at("b", "import stick.db")
    assert at("b", "backup stick.db") == "2 games are saved in stick.db.\n"
    a.close()
    for file in ("a/spielkiste.db", "b/spielkiste.db", "b/spielkiste.db.snapshot"):
        assert "not an earlier backup" in at("b", f"backup {file}", 1)


def test_a_deletion_travels_but_ones_own_backup_brings_the_game_back(at, home):
    pub_evening(home("a"))
    at("a", "backup own.db")
    carry(at, "a", "b")
    at("b", "backup other.db")
    at("a", "delete 1 --yes")
    assert "1 was deleted here" in at("a", "import other.db")
    assert "1 was deleted, as it had been there" in carry(at, "a", "b")
    assert at("a", "history --json") == at("b", "history --json") == []
    assert "is back" in at("a", "import own.db")
    assert "is back" in at("b", "import other.db --restore-deleted")
    assert debts(at, "a") == debts(at, "b") == {"Ben": 50, "Anna": 0}


@pytest.mark.parametrize("with_id", [True, False])
def test_a_record_is_one_game_with_its_backup_and_after_a_rename(at, home, with_id):
    pub_evening(home("a"))
    lines = at("a", "export 1").splitlines()
    assert sum(line.startswith("# id: ") for line in lines) == 1
    Path("game.txt").write_text("\n".join(line for line in lines if with_id or "#" not in line))
    at("b", "import game.txt")
    for name in "ab":
        at(name, "rename Ben Bernd")
        at(name, "rename Bernd Bernhard")
        assert at(name, "import game.txt").startswith("0 games")
    at("b", "backup b.db")
    carry(at, "a", "b")
    at("a", "import b.db")
    for name in "ab":
        assert [game["players"] for game in at(name, "history --json")] == [["Anna", "Bernhard"]]
        assert debts(at, name) == {"Bernhard": 50, "Anna": 0}


def test_a_record_lengthens_its_game_and_never_overwrites_it(at, home):
    start(a := home("a"), "@a1")
    record = at("a", "export 1")
    for ending in ("@d1\n", "@g1\n", "@g1\n"):
        Path("game.txt").write_text(record + ending)
        at("a", "import game.txt")
    assert stored_moves(a) == {1: ["@a1", "@d1"], 2: ["@a1", "@g1"]}
    assert [game.id for game in a.games(LOCAL) if game.counts] == [1]


def pdn(*openings):
    return "".join(
        f'[Date "2020.03.04"]\n[Black "Anna"]\n[White "Ben"]\n\n1. {each} 1-0\n\n' for each in openings
    )


def test_two_games_of_the_same_people_and_day_are_two(at):
    Path("a.pdn").write_text(pdn("11-15 22-18"))
    Path("b.pdn").write_text(pdn("9-13 22-18", "11-15 22-18"))
    at("a", "import a.pdn")
    at("b", "import b.pdn")
    at("b", "backup b.db")
    carry(at, "a", "b")
    at("a", "import b.db")
    assert len(at("a", "history --json")) == len(at("b", "history --json")) == 2


def test_two_laptops_that_shared_games_before_the_upgrade_still_agree(at, tmp_path):
    """On the second, the games have other numbers, Dame has gone on, and game 3 does not count."""
    for name in "ab":
        (tmp_path / name).mkdir()
        run_sql(tmp_path / name, (SAMPLES / "database-2.sql").read_text(encoding="utf-8"))
    run_sql(
        tmp_path / "b",
        """INSERT INTO moves VALUES (2, 1, 'h8-g7');
        UPDATE games SET moves = 2, revision = 2 WHERE id = 2;
        UPDATE games SET counts = 0 WHERE id = 3;
        UPDATE games SET id = id + 10, settles = settles + 10;
        UPDATE moves SET game = game + 10; UPDATE owners SET game = game + 10""",
    )
    assert carry(at, "b", "a").startswith("0 games were added.")
    assert carry(at, "a", "b").startswith("0 games were added.")
    one, other = ([game | {"id": 0} for game in at(name, "history --json")] for name in "ab")
    assert (one, [game["moves"] for game in one]) == (other, [3, 2, 3, 2, 1])
    assert at("a", "season --json") == at("b", "season --json")
    assert "Clara" not in [each["name"] for each in at("a", "season --json")]


def import_game(at, name, players):
    Path("game.txt").write_text(f"game: macao\nplayers: {players}\n" + "result 9\n" * len(players.split(",")))
    at(name, "import game.txt")


def games_by_name(at, home):
    return {each["name"]: each["games"] for each in at(home, "season --json")}


@pytest.mark.parametrize(
    ("here", "there", "expected"),
    [
        (["rename Ben Bernd"], ["rename Klara Bernd"], {"Dieter": 2, "Bernd": 1, "Klara": 2}),
        (["rename Ben Anna"], ["Anna, Ben"], {"Dieter": 2, "Ben": 2, "Anna": 1, "Klara": 2}),
        (
            ["Anna, Emil", "rename Anna Ben"],
            ["Anna, Ben"],
            {"Dieter": 2, "Ben": 2, "Anna": 2, "Klara": 2, "Emil": 1},
        ),
        (
            ["rename Ben Bernd"],
            ["rename Klara Bernd", "Klara, Emil"],
            {"Dieter": 2, "Bernd": 1, "Klara 2": 2, "Klara": 1, "Emil": 1},
        ),
    ],
    ids=["both renamed", "one is new", "merged", "the old name is taken"],
)
def test_two_opponents_who_get_one_name_keep_their_own_figures(at, clock, here, there, expected):
    import_game(at, "a", "Dieter, Ben, Klara")
    import_game(at, "a", "Dieter, Klara")
    carry(at, "a", "b")
    for home, steps in (("a", here), ("b", there)):
        for step in steps:
            clock.wait(1)
            at(home, step) if step.startswith("rename") else import_game(at, home, step)
    assert "Two people who have played each other had both got the name" in carry(at, "b", "a")
    assert games_by_name(at, "a") == expected
    carry(at, "a", "b")
    assert games_by_name(at, "b") == expected
    assert "Two people" not in carry(at, "b", "a")


def test_a_rename_that_the_other_machine_has_taken_back_is_told_of(at, clock):
    import_game(at, "a", "Anna, Dora")
    carry(at, "a", "b")
    at("b", "rename Anna Eva")
    clock.wait(1)
    at("a", "rename Dora Eva")
    assert "that person is called Dora" in carry(at, "a", "b")
    assert "Eva is called Dora now" in carry(at, "b", "a")


def test_a_merge_that_a_later_rename_undoes_is_told_of(at):
    for players in ("Anna, Klara", "Ben, Clara"):
        import_game(at, "a", players)
    carry(at, "a", "b")
    at("b", "rename Klara Clara")
    at("a", "rename Klara Karla")
    assert "Karla and Clara are two people again" in carry(at, "a", "b")


def test_the_kitty_command_points_out_a_new_group_and_a_new_name(at):
    assert "new" not in at("a", "kitty --group Pub --fine Anna 1")
    assert "new" not in at("a", "kitty --group pub --paid anna 1")
    assert [entry["name"] for entry in at("a", "kitty --json")["entries"]] == ["Anna", "Anna"]
    assert "Ana is new in this kitty, beside Anna" in at("a", "kitty --paid Ana 1")
    assert "a new kitty, “Pup”. So far there was: Pub" in at("a", "kitty --group Pup --paid Anna 1")
