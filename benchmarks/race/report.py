"""The results, as Markdown. A figure that misses its goal is in bold."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean

from race import machine
from race.entrants import DUCKDB, POLARS
from race.measures import SMALL_HEAP, Rules
from race.peers import Peers
from race.processes import run
from race.project import JAVA
from race.records import Record, Result
from race.suite import SERIAL_GOALS, Job

# The peers that have columns of their own.
REGULARS = (DUCKDB, POLARS)
MOST_SECONDS_BEHIND = 0.3
MOST_STREAMING_MEBIBYTES = 200


@dataclass(frozen=True)
class Row:
    job: Job
    record: Record


def conditions(peers: Peers, rules: Rules, cores: int, size: str, seed: int) -> str:
    versions = [
        *(run([launcher, "--version"]).printed.splitlines()[0] for launcher in rules.launchers.values()),
        run([JAVA, "--version"]).printed.splitlines()[0],
        *(f"{peer} {peers.version(peer.lower())}" for peer in REGULARS),
    ]
    if options := os.environ.get("JAVA_OPTS"):
        versions.append(f"`JAVA_OPTS={options}`")
    method = f"wall time of the whole process, median of {rules.repeats}; the highest peak of resident memory"
    return "\n".join(
        [
            f"- Method: {method}" + (f"; `--reuse {rules.reuse}`" if rules.reuse else ""),
            f"- Tables: size {size}, seed {seed}",
            f"- Versions: {', '.join(versions)}",
            f"- Hardware: {machine.describe(cores)}",
        ]
    )


def section(measure: str, rows: list[Row], small: bool) -> str:
    """One measure of one family. Small tables are judged by the seconds behind the faster peer, and not by ratios."""
    if measure == "time":
        title, body = "time", times(rows, small)
    elif measure == "serial":
        title, body = "serial share", serial_shares(rows)
    else:
        title, body = f"with `{SMALL_HEAP}`" if measure == "heap" else "answers", single_runs(rows)
    return f"### {rows[0].job.family}: {title}\n\n{body}"


def times(rows: list[Row], small: bool) -> str:
    lines = [time_cells(row, ours, small) for row in rows for ours in row.record.ours()]
    seconds = [f"{team} s" for team in ("dstream", *REGULARS)]
    memory = [f"{team} MiB" for team in ("dstream", *REGULARS)]
    verdict = "Seconds behind" if small else "Over the faster peer"
    return table(["Job", "Size", *seconds, verdict, *memory, "Others"], lines)


def time_cells(row: Row, ours: Result, small: bool) -> Iterator[str]:
    job, record = row.job, row.record
    peers = [record.fastest(team) for team in REGULARS]
    yield job.name if len(record.ours()) == 1 else f"{job.name}: {ours.team}"
    yield f"{record.size:,}"
    yield from map(seconds_of, [ours, *peers])
    figure = standing(record, ours, small)
    yield "" if figure is None else marked(f"{figure:.2f}", figure, limit_of(job, small))
    limit = MOST_STREAMING_MEBIBYTES if job.kind == "streaming" and not job.java else None
    yield marked(mebibytes_of(ours), ours.peak_bytes / 2**20, limit)
    yield from map(mebibytes_of, peers)
    others = (each for each in record.results if not each.ours and (each.failure or each.team not in REGULARS))
    yield "; ".join(f"{label(each)} {outcome(each)}" for each in others)


def standing(record: Record, ours: Result, small: bool) -> float | None:
    peer = record.faster_peer()
    if ours.failure or not peer:
        return None
    return ours.seconds - peer.seconds if small else ours.seconds / peer.seconds


def limit_of(job: Job, small: bool) -> float | None:
    return MOST_SECONDS_BEHIND if small else job.goal.worst


def summary(families: list[list[Row]], small: bool) -> str:
    """The times of each family against its goals."""
    lines = (
        summary_cells(rows, team, small)
        for rows in families
        for team in dict.fromkeys(ours.team for row in rows for ours in row.record.ours())
    )
    names = ["Family", "Jobs", "Failed", "Geometric mean", "Goal", "Worst job", "Worst", "Goal", "Jobs over it"]
    return "### Summary\n\n" + table(names, lines)


def summary_cells(rows: list[Row], team: str, small: bool) -> Iterator[str]:
    entries = [(row, ours) for row in rows for ours in row.record.ours() if ours.team == team]
    finished = [(row, ours) for row, ours in entries if standing(row.record, ours, small) is not None]
    first = rows[0]
    yield first.job.family if len(first.record.ours()) == 1 else f"{first.job.family}: {team}"
    yield str(len(entries))
    yield marked(str(len(entries) - len(finished)), len(entries), len(finished))
    if finished:
        mean = geometric_mean(standing(row.record, ours, small=False) for row, ours in finished)
        goal = None if small else first.job.goal.mean
        yield from (marked(f"{mean:.2f}", mean, goal), str(goal or ""))
        figures = [(standing(row.record, ours, small), limit_of(row.job, small), row.job) for row, ours in finished]
        worst, limit, job = max(figures, key=lambda each: each[0] / (each[1] or 1))
        yield from (job.name, marked(f"{worst:+.2f} s" if small else f"{worst:.2f}", worst, limit), str(limit or ""))
        yield str(sum(misses(figure, limit) for figure, limit, _ in figures))


def single_runs(rows: list[Row]) -> str:
    lines = ([row.job.name, f"{row.record.size:,}", *map(outcome, row.record.results)] for row in rows)
    return table(["Job", "Size", *map(label, rows[0].record.results)], lines)


def serial_shares(rows: list[Row]) -> str:
    lines = []
    for row in rows:
        [result], goal = row.record.results, SERIAL_GOALS[row.job.kind]
        share = outcome(result) if result.failure else marked(f"{result.serial_share:.1%}", result.serial_share, goal)
        lines.append([row.job.name, f"{row.record.size:,}", share, f"{goal:.0%}"])
    return table(["Job", "Size", "Serial share", "Goal"], lines)


def label(result: Result) -> str:
    return f"{result.team} ({result.wording})" if result.wording else result.team


def outcome(result: Result) -> str:
    return seconds_of(result) if result.failure else f"{seconds_of(result)} s, {mebibytes_of(result)} MiB"


def seconds_of(result: Result | None) -> str:
    if result and result.failure:
        return f"**{result.failure.splitlines()[0]}**"
    return f"{result.seconds:.2f}" if result else ""


def mebibytes_of(result: Result | None) -> str:
    return f"{result.peak_bytes / 2**20:,.0f}" if result and not result.failure else ""


def misses(figure: float, limit: float | None) -> bool:
    return limit is not None and figure > limit


def marked(text: str, figure: float, limit: float | None) -> str:
    return f"**{text}**" if misses(figure, limit) else text


def table(names: list[str], lines: Iterable[Iterable[str]]) -> str:
    """A column with no values is left out."""
    rows = [[*cells, *[""] * len(names)] for cells in map(list, lines)]
    used = [position for position in range(len(names)) if any(row[position] for row in rows)]
    rule = ["---", *["---:"] * len(names)]
    return "\n".join(f"| {' | '.join(row[position] for position in used)} |" for row in [names, rule, *rows])
