"""The results, as Markdown."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from race import machine, peers
from race.entrants import COMMAND, DUCKDB, OURS, PEERS, POLARS
from race.goals import FASTER_PEER, OUR_COMMAND
from race.processes import run
from race.project import JAVA, LAUNCHER
from race.rounds import Result, fastest_by_team
from race.trips import Trips

# The teams that have columns of their own.
REGULARS = (OURS, DUCKDB, POLARS)


@dataclass(frozen=True)
class Race:
    job: str
    trips: Trips
    results: list[Result]

    def ours(self) -> dict[str, Result]:
        return {result.entrant.wording: result for result in self.results if result.entrant.team == OURS}

    def times(self) -> dict[str, float]:
        """The seconds of each team, and of all else that a goal may be set against."""
        teams = {team: result.seconds for team, result in fastest_by_team(self.results).items()}
        faster_peer = min(teams[peer] for peer in PEERS if peer in teams)
        return teams | {FASTER_PEER: faster_peer, OUR_COMMAND: self.ours()[COMMAND].seconds}


def conditions(python: Path, cores: int, repeats: int) -> str:
    versions = [
        run([LAUNCHER, "--version"]).printed.splitlines()[0],
        run([JAVA, "--version"]).printed.splitlines()[0],
        *(f"{peer} {peers.version(python, peer.lower())}" for peer in PEERS),
    ]
    if options := os.environ.get("JAVA_OPTS"):
        versions.append(f"`JAVA_OPTS={options}`")
    return "\n".join(
        [
            f"- Method: wall time of the whole process, median of {repeats}; the highest peak of resident memory",
            f"- Versions: {', '.join(versions)}",
            f"- Hardware: {machine.describe(cores)}",
        ]
    )


def saved_sizes(trips: Trips) -> str:
    ours, parquet = (trips.beside(suffix).stat().st_size for suffix in ("dstream", "parquet"))
    return (
        f"- Saved input, {trips.shape}: {ours / 1e6:,.1f} MB as .dstream and {parquet / 1e6:,.1f} MB as Polars'"
        f" default Parquet, a ratio of {ours / parquet:.2f}"
    )


def heading() -> str:
    times = [*(f"{team} s" for team in REGULARS), f"Over {FASTER_PEER}", "Goal"]
    figures = [*times, *(f"{team} MiB" for team in REGULARS)]
    return table(["Job", "Shape", *figures, "Others"], ["---", "---", *["---:"] * len(figures), "---"])


def rows(race: Race) -> str:
    return table(*(list(cells(race, ours)) for ours in race.ours().values()))


def cells(race: Race, ours: Result) -> Iterator[str]:
    teams = fastest_by_team(race.results) | {OURS: ours}
    times = race.times()
    yield race.job if len(race.ours()) == 1 else f"{race.job}: {ours.entrant.wording}"
    yield race.trips.shape
    yield from (seconds(teams[team]) if team in teams else "" for team in REGULARS)
    yield f"{ours.seconds / times[FASTER_PEER]:.2f}"
    yield ours.entrant.goal.verdict(ours.seconds, times) if ours.entrant.goal else ""
    yield from (mebibytes(teams[team]) if team in teams else "" for team in REGULARS)
    others = ((team, result) for team, result in teams.items() if team not in REGULARS)
    yield "; ".join(f"{team} {seconds(result)} s, {mebibytes(result)} MiB" for team, result in others)


def seconds(result: Result) -> str:
    return f"{result.seconds:.{3 if result.seconds < 0.5 else 2}f}"


def mebibytes(result: Result) -> str:
    return f"{result.peak_bytes / 2**20:,.0f}"


def shapes_by_job(races: list[Race]) -> str:
    """Each input, with our command's time over the faster peer's in each job."""
    ratios: dict[Trips, dict[str, str]] = {}
    for race in races:
        times = race.times()
        ratios.setdefault(race.trips, {})[race.job] = f"{times[OUR_COMMAND] / times[FASTER_PEER]:.2f}"
    jobs = list(dict.fromkeys(race.job for race in races))
    lines = (
        [trips.shape, f"{trips.rows:,}", f"{trips.file.stat().st_size / 1e6:,.1f}", *(row.get(job, "") for job in jobs)]
        for trips, row in ratios.items()
    )
    return table(["Shape", "Rows", "MB", *jobs], ["---", *["---:"] * (2 + len(jobs))], *lines)


def wordings(races: list[Race]) -> str:
    lines = []
    for race in races:
        best = (str(result.entrant) for team, result in fastest_by_team(race.results).items() if team in PEERS)
        lines.append([race.job, race.trips.shape, "; ".join(best)])
    return table(["Job", "Shape", "Fastest wordings"], ["---"] * 3, *lines)


def table(*lines: Iterable[str]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
