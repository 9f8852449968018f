"""One person's page: their results in the season, and their record over all stored games."""

from collections.abc import Callable, Iterable, Sequence

from textual.content import Content

from rules.computer import LEVELS
from tui.actions import Action, Offer
from tui.export.rounds import score_texts
from tui.scoring.players import PlayerRecord
from tui.scoring.standings import Standing
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.dialogs.reader import Reader
from tui.session import UserSession
from tui.widgets.bars import lines_of
from tui.widgets.text import padded


class PersonPage(Reader):
    """Somebody who has only been fined has no `record`."""

    BINDINGS = keys.PERSON

    def __init__(
        self,
        session: UserSession,
        standing: Standing,
        record: PlayerRecord | None,
        against_you: str,
        show_games: Callable[[], object],
    ) -> None:
        super().__init__(session, standing.called(session.words), self._lines, widest=64)
        self._standing = standing
        self._record = record
        self._against_you = against_you
        self._show_games = show_games

    def commands(self) -> Iterable[Command]:
        yield Command(Action.THEIR_GAMES, self._go_to_games, lambda: self._record)
        yield from super().commands()

    def own_offers(self) -> Sequence[Offer]:
        return [Offer(Action.THEIR_GAMES), *super().own_offers()]

    def _go_to_games(self) -> None:
        self.dismiss()
        self._show_games()

    def _lines(self, width: int) -> list[Content]:
        overall = [line for sentence in self._overall() for line in lines_of(sentence, width)]
        results = self._results(width)
        if overall and results:
            overall.append(Content())
        return [*overall, *results] or [Content(self.words("records.no-results"))]

    def _overall(self) -> list[str]:
        words, record = self.words, self._record
        if record is None:
            return []
        tally = record.tally
        sentences = [words("records.overall", played=tally.played, won=tally.won, lost=tally.lost)]
        if self._against_you:
            sentences.append(self._against_you)
        against = [
            words("records.level", level=words(f"level.{level}"), won=each.won, played=each.played)
            for level in LEVELS
            if (each := record.against.get(level))
        ]
        if against:
            sentences.append(words("records.against", levels=", ".join(against)))
        kind, best = max(record.by_game.items(), key=lambda item: (item[1].won, -item[1].played))
        if best.won:
            sentences.append(
                words("records.best", title=kind.called(words), won=best.won, played=best.played)
            )
        return sentences

    def _results(self, width: int) -> list[Content]:
        """The player's average and best result at each game, the most played first."""
        words = self.words

        def line(title: str, games: str, average: str, best: str) -> str:
            return f"{padded(title, width - 24)}{games:>7}{average:>8}{best:>9}"

        heads = line("", *(words(f"head.{head}") for head in ("games", "average", "best")))
        lines = []
        for kind, each in sorted(self._standing.results.items(), key=lambda item: -item[1].games):
            lines.append(Content(line(kind.called(words), str(each.games), *score_texts(each, words))))
            feats = (f"  {words(f'feat.{name}')}: {count}" for name, count in each.feats.items() if count)
            lines += [Content.styled(feat, "$muted") for feat in feats]
        return [Content.styled(heads, "$muted"), *lines] if lines else []
