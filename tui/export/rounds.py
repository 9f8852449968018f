"""An evening and a season as documents."""

from collections.abc import Sequence
from decimal import Decimal

from tui.export.document import Box, Document, Grid, Row, Value
from tui.scoring.kinds import GameKind, kind_of
from tui.scoring.outcome import Outcome
from tui.scoring.report import Report
from tui.scoring.season import Season
from tui.scoring.standings import MONEY, Results, Standing, money_figures, player_keys
from tui.text.figures import day, decimal, money
from tui.text.words import Words

_SIDE_BY_SIDE = 8  # players on A4


def evening_document(report: Report, words: Words) -> Document:
    evening, standings = report.evening, report.standings
    has_stake = evening.counting == "last" and evening.stake > 0
    figures = ["games", "wins", "lasts", "marks" if evening.counting == "last" else "points"]
    figures += money_figures(standings) or (["pays"] if has_stake else [])
    facts = [words("paper.games", count=sum(outcome.counted for outcome in report.games))]
    facts.append(words("paper.counting", counting=words(f"counting.{evening.counting}")))
    if has_stake:
        facts.append(words("paper.stake", stake=stakes_text(report, words)))
    if has_stake or report.pot:
        facts.append(words("paper.pot", pot=money(report.pot, words)))
    games = [(number, outcome) for number, outcome in enumerate(report.games, 1) if outcome.counted]
    grids = [standings_grid(standings, figures, words)]
    for at in range(0, len(standings), _SIDE_BY_SIDE):
        grids.append(_games_grid(games, standings[at : at + _SIDE_BY_SIDE], words))
    if report.fines:
        rows = [
            [[*map(Box, (words.shown(each.name), words.shown(each.note), money(each.amount, words)))]]
            for each in report.fines
        ]
        head = [Box(words(f"head.{name}")) for name in ("name", "note", "amount")]
        grids.append(Grid(head, rows, heading=words("head.fines"), labels=2))
    values = _values(standings, figures, words)
    values[0] += [words("head.date"), words("head.group")]
    for row in values[1:]:
        row += [evening.date, evening.group]
    for number, outcome in games:
        title = _title(number, outcome, words)
        values[0] += [f"{title}: {words('head.place')}", f"{title}: {words('head.score')}"]
        for row, standing in zip(values[1:], standings, strict=True):
            row += _place_and_score(outcome, standing)
    left_out = [
        _title(number, each, words) for number, each in enumerate(report.games, 1) if not each.counted
    ]
    return Document(
        title=f"{words.shown(evening.group) or words('paper.evening')}, {day(evening.date, words)}",
        facts=words.shown(" · ").join(facts),
        grids=grids,
        closing=words("paper.left-out", games=", ".join(left_out)) if left_out else "",
        values=values,
    )


def stakes_text(report: Report, words: Words) -> str:
    """All the stakes at which its games were played, in their order."""
    stakes = [each.game.stake for each in report.games if each.counted] or [report.evening.stake]
    return ", ".join(money(stake, words) for stake in dict.fromkeys(stakes))


def _title(number: int, outcome: Outcome, words: Words) -> str:
    return f"{number}. {kind_of(outcome.game).called(words)}"


def _seat_of(outcome: Outcome, standing: Standing) -> int | None:
    keys = player_keys(outcome.game.seats)
    return keys.index(standing.key) if standing.key in keys else None


def _place_and_score(outcome: Outcome, standing: Standing) -> tuple[int | None, int | None]:
    seat, scores = _seat_of(outcome, standing), outcome.game.scores
    if seat is None:
        return None, None
    return outcome.places[seat] if outcome.places else None, scores[seat] if any(scores) else None


def _games_grid(games: Sequence[tuple[int, Outcome]], standings: Sequence[Standing], words: Words) -> Grid:
    def box(outcome: Outcome, standing: Standing) -> Box:
        seat, (place, score) = _seat_of(outcome, standing), _place_and_score(outcome, standing)
        if seat is None:
            return Box()
        notes = [] if score is None else [str(score)]
        if outcome.counting == "last" and outcome.points[seat]:
            notes.append(words("paper.mark"))
        text = f"{place}." if place else words("paper.left")
        return Box(text, ", ".join(notes), "star" if seat in outcome.winners else "plain")

    def label(number: int, outcome: Outcome) -> Box:
        settled = outcome.places != list(outcome.game.places)
        return Box(_title(number, outcome, words), words("paper.stechen") if settled else "")

    head = [Box(), *(Box(standing.called(words)) for standing in standings)]
    rows = [
        [[label(number, outcome), *(box(outcome, each) for each in standings)]] for number, outcome in games
    ]
    return Grid(head, rows, heading=words("paper.places"))


def season_figures(season: Season) -> list[str]:
    return ["evenings", "games", "wins", "lasts", "marks", *money_figures(season.standings)]


def season_document(season: Season, words: Words) -> Document:
    span, standings, figures = season.span, season.standings, season_figures(season)
    facts = [words("paper.evenings", count=len(season.evenings)), words("paper.games", count=season.games)]
    title = words("paper.season")
    if season.evenings:
        first, last = span.first or season.evenings[0].date, span.last or season.evenings[-1].date
        facts.insert(0, words("paper.span", first=day(first, words), last=day(last, words)))
        chosen = [
            span.group and season.evenings[-1].group,
            span.game and words.listed(kind.called(words) for kind in season.kinds),
        ]
        title = words.shown(", ".join(filter(None, [title, *chosen])))
    grids = [standings_grid(standings, figures, words)]
    if blocks := [_results(standing, words) for standing in standings if standing.results]:
        head = [Box(words(f"head.{name}")) for name in ("name", "game", "games", "average", "best")]
        grids.append(Grid(head, blocks, heading=words("paper.results"), labels=2))
    if feats := season.feats:
        head = [Box(words(f"head.{name}")) for name in ("game", "feat", "name", "feat-count")]
        blocks = [rows for feat in feats if (rows := _feat_rows(season, *feat, words))]
        grids += [Grid(head, blocks, heading=words("paper.feats"), labels=3)] if blocks else []
    values = _values(standings, figures, words)
    for kind in season.kinds:
        if any(kind in each.results and each.results[kind].scores for each in standings):
            values[0] += [f"{kind.called(words)}: {words(f'head.{name}')}" for name in ("average", "best")]
            for row, standing in zip(values[1:], standings, strict=True):
                results = standing.results.get(kind)
                row += (
                    [Decimal(f"{results.average:.1f}"), results.best]
                    if results and results.scores
                    else [None, None]
                )
    for kind, name in feats:
        values[0].append(f"{kind.called(words)}: {words(f'feat.{name}')}")
        for row, standing in zip(values[1:], standings, strict=True):
            row.append(standing.feat(kind, name))
    return Document(title, words.shown(" · ").join(facts), grids, "", values)


def _feat_rows(season: Season, kind: GameKind, name: str, words: Words) -> list[Row]:
    """Everybody who has it, the holder of the record first."""
    counts = [(count, each) for each in season.standings if (count := each.feat(kind, name))]
    counts.sort(key=lambda pair: -pair[0])
    labels = kind.called(words), words(f"feat.{name}")
    return [
        [*(Box("" if at else label) for label in labels), Box(each.called(words)), Box(str(count))]
        for at, (count, each) in enumerate(counts)
    ]


def score_texts(results: Results | None, words: Words) -> tuple[str, str]:
    """The average and the best. Games that were closed without points have neither."""
    if results is None or results.average is None:
        return words.shown("–"), words.shown("–")
    return decimal(results.average, 1, words), str(results.best)


def _results(standing: Standing, words: Words) -> list[Row]:
    """The game played most comes first."""
    results = sorted(standing.results.items(), key=lambda item: -item[1].games)
    return [
        [
            Box("" if at else standing.called(words)),
            *map(Box, (kind.called(words), str(each.games), *score_texts(each, words))),
        ]
        for at, (kind, each) in enumerate(results)
    ]


def standings_grid(standings: Sequence[Standing], figures: Sequence[str], words: Words) -> Grid:
    def row(standing: Standing) -> Row:
        texts = (
            money(getattr(standing, name), words) if name in MONEY else str(getattr(standing, name))
            for name in figures
        )
        name = Box(standing.called(words), ink="star" if standing.place == 1 else "plain")
        return [Box(f"{standing.place}."), name, *map(Box, texts)]

    head = [Box(), *(Box(words(f"head.{name}")) for name in ("name", *figures))]
    return Grid(head, [[row(standing)] for standing in standings], labels=2)


def _values(standings: Sequence[Standing], figures: Sequence[str], words: Words) -> list[list[Value]]:
    """A row a player."""

    def value(standing: Standing, name: str) -> Value:
        figure: int = getattr(standing, name)
        return Decimal(figure).scaleb(-2) if name in MONEY else figure

    names = (*figures, "place")
    return [
        [words(f"head.{name}") for name in ("name", *names)],
        *([standing.called(words), *(value(standing, name) for name in names)] for standing in standings),
    ]
