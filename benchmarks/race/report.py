"""The results, as Markdown."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from race import machine, peers
from race.entrants import COMMAND, OURS, PEERS
from race.processes import run
from race.project import JAVA, LAUNCHER
from race.rounds import Result, fastest, teams
from race.trips import Trips


def conditions(trips: Trips, python: Path, cores: int, repeats: int) -> str:
    versions = [
        run([LAUNCHER, "--version"]).printed.splitlines()[0],
        run([JAVA, "--version"]).printed.splitlines()[0],
        *(f"{peer} {peers.version(python, peer.lower())}" for peer in PEERS),
    ]
    if options := os.environ.get("JAVA_OPTS"):
        versions.append(f"`JAVA_OPTS={options}`")
    return "\n".join(
        [
            f"- Input: {trips.rows:,} rows, {trips.shape}, {trips.file.stat().st_size / 1e6:,.1f} MB",
            f"- Method: wall time of the whole process, median of {repeats}; the highest peak of resident memory",
            f"- Versions: {', '.join(versions)}",
            f"- Hardware: {machine.describe(cores)}",
        ]
    )


def saved_sizes(trips: Trips) -> str:
    ours, parquet = (trips.beside(suffix).stat().st_size for suffix in ("dstream", "parquet"))
    return (
        f"- Saved input: {ours / 1e6:,.1f} MB as .dstream and {parquet / 1e6:,.1f} MB as Polars' default Parquet,"
        f" a ratio of {ours / parquet:.2f}"
    )


def times(races: dict[str, list[Result]]) -> str:
    tables = []
    for rivals, some in by_rivals(races).items():
        header = ["Job", *(f"{team} s" for team in (OURS, *rivals)), "Over the faster peer", "Over our command"]
        header += [f"{team} MiB" for team in (OURS, *rivals)]
        rows = (row for job, results in some.items() for row in rows_of(job, results))
        tables.append(table(header, ["---", *["---:"] * (len(header) - 1)], *rows))
    return "\n\n".join(tables)


def rivals_in(results: list[Result]) -> tuple[str, ...]:
    return tuple(peer for peer in PEERS if peer in teams(results))


def by_rivals(races: dict[str, list[Result]]) -> dict[tuple[str, ...], dict[str, list[Result]]]:
    groups: dict[tuple[str, ...], dict[str, list[Result]]] = {}
    for job, results in races.items():
        groups.setdefault(rivals_in(results), {})[job] = results
    return groups


def wordings(races: dict[str, list[Result]]) -> str:
    rows = (
        [job, "; ".join(str(fastest(results, peer).entrant) for peer in rivals_in(results))]
        for job, results in races.items()
    )
    return table(["Job", "Fastest wordings"], ["---", "---"], *rows)


def rows_of(job: str, results: list[Result]) -> Iterator[list[str]]:
    rivals = [fastest(results, peer) for peer in rivals_in(results)]
    ours = {result.entrant.wording: result for result in results if result.entrant.team == OURS}
    for wording, result in ours.items():
        yield [
            job if len(ours) == 1 else f"{job}: {wording}",
            *(f"{each.seconds:.2f}" for each in (result, *rivals)),
            f"{result.seconds / min(rival.seconds for rival in rivals):.2f}",
            "" if wording == COMMAND else f"{result.seconds / ours[COMMAND].seconds:.2f}",
            *(f"{each.peak_bytes / 2**20:,.0f}" for each in (result, *rivals)),
        ]


def table(*rows: Iterable[str]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
