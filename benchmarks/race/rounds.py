"""Races one job. The entrants take turns, so that a slow minute on the machine falls on all of them."""

import statistics
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from race.answers import agree
from race.entrants import OURS, Entrant, entrants
from race.jobs import Job
from race.peers import SCRIPTS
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


def fastest(results: list[Result], team: str) -> Result:
    return min((result for result in results if result.entrant.team == team), key=lambda result: result.seconds)


def race(job: Job, trips: Trips, python: Path, repeats: int) -> list[Result]:
    if job.rereads:
        trips.save(python)
    # Beside the input, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        output = Path(folder, "output.csv") if job.writes else None
        results = [Result(entrant) for entrant in entrants(job, trips, python, output)]
        judge = results[0].entrant
        expected = None
        for _ in range(repeats):
            trips.load_into_page_cache(job.rereads)
            for result in results:
                measured, answer = take_turn(result.entrant, python, output)
                if expected is None:
                    expected = answer
                if not agree(expected, answer, result.entrant.passes):
                    raise BenchmarkError(f"The answers disagree.\n{judge}:\n{expected}{result.entrant}:\n{answer}")
                result.runs.append(measured)
            results = [result for result in results if in_contention(result, results)]
        return results


def take_turn(entrant: Entrant, python: Path, output: Path | None) -> tuple[Run, str]:
    if output:
        # Replacing a big file takes time, and an old one could pass for this entrant's answer.
        output.unlink(missing_ok=True)
    measured = run(entrant.command)
    progress(f"  {measured.seconds:6.2f} s  {entrant}")
    return measured, run([python, SCRIPTS / "digest.py", output]).printed if output else measured.printed


def in_contention(result: Result, results: list[Result]) -> bool:
    team = result.entrant.team
    return team == OURS or result.seconds <= OUT_OF_CONTENTION * fastest(results, team).seconds
