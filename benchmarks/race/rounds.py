"""Races one job. The entrants take turns, so that a slow minute on the machine falls on all of them."""

import statistics
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from race.answers import Digests, agree
from race.entrants import OURS, Entrant, entrants
from race.jobs import Job
from race.processes import BenchmarkError, Run, progress, run
from race.trips import FOLDER, Trips

# A peer's wording that is this many times slower than its best is not run again.
OUT_OF_CONTENTION = 1.5


@dataclass
class Result:
    entrant: Entrant
    runs: list[Run] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return statistics.median(each.seconds for each in self.runs)

    @property
    def peak_bytes(self) -> int:
        return max(each.peak_bytes for each in self.runs)


def fastest_by_team(results: list[Result]) -> dict[str, Result]:
    return {result.entrant.team: fastest(results, result.entrant.team) for result in results}


def fastest(results: list[Result], team: str) -> Result:
    return min((result for result in results if result.entrant.team == team), key=lambda result: result.seconds)


def race(job: Job, trips: Trips, python: Path, repeats: int) -> list[Result]:
    inputs = job.inputs(trips, python)
    # Beside the input, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        output = Path(folder, f"output.{job.output.format}") if job.output else None
        digests = Digests(job.output, python) if job.output else None
        results = [Result(entrant) for entrant in entrants(job, inputs, trips, python, output)]
        judge = results[0].entrant
        expected = None
        for _ in range(repeats * job.rounds_per_repeat):
            inputs.load_into_page_cache()
            for result in results:
                entrant = result.entrant
                if entrant.runs_once and result.runs:
                    continue
                measured = take_turn(entrant, output)
                answer = digests.of(output) if digests and output else measured.printed
                if expected is None:
                    expected = answer
                if entrant.passes and not agree(expected, answer, entrant.passes, job.tolerance):
                    raise BenchmarkError(f"The answers disagree.\n{judge}:\n{expected}{entrant}:\n{answer}")
                result.runs.append(measured)
            results = [result for result in results if in_contention(result, results)]
        return results


def take_turn(entrant: Entrant, output: Path | None) -> Run:
    if output:
        # Replacing a big file takes time, and an old one could pass for this entrant's answer.
        output.unlink(missing_ok=True)
    measured = run(entrant.command, entrant.status)
    progress(f"  {measured.seconds:7.3f} s  {entrant}")
    return measured


def in_contention(result: Result, results: list[Result]) -> bool:
    team = result.entrant.team
    return team == OURS or result.seconds <= OUT_OF_CONTENTION * fastest(results, team).seconds
