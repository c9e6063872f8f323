"""Turns a job into the commands that race."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from race.goals import BARE_JVM, Goal
from race.inputs import Inputs
from race.jobs import Cursor, Job
from race.peers import SCRIPTS
from race.processes import Command
from race.project import LAUNCHER, baseline, java_program, library_job
from race.trips import Trips

OURS = "dstream"
DUCKDB = "DuckDB"
POLARS = "Polars"
STATSMODELS = "statsmodels"
PEERS = (DUCKDB, POLARS, STATSMODELS)
COMMAND = "command"


@dataclass(frozen=True)
class Entrant:
    team: str
    wording: str
    command: Command
    # How many times it prints the answer.
    passes: int = 1
    status: int = 0
    goal: Goal | None = None
    runs_once: bool = False

    def __str__(self) -> str:
        return f"{self.team} ({self.wording})" if self.wording else self.team


def entrants(job: Job, inputs: Inputs, trips: Trips, python: Path, output: Path | None) -> list[Entrant]:
    """The peers come first, since the first answer is the one that the others must agree with."""
    peer_arguments: Command = [inputs.peers, inputs.other or "-", trips.shape, output or "-"]
    files = {"OTHER": inputs.other, "OUTPUT": output}
    steps = [files.get(word) or word for word in shlex.split(job.steps)]
    bare_jvm = Entrant(BARE_JVM, "", java_program("EmptyJob"), passes=0)
    return [
        *(
            Entrant(DUCKDB, name, [python, SCRIPTS / "run_duckdb.py", query, *peer_arguments])
            for name, query in job.duckdb.items()
        ),
        *(
            Entrant(POLARS, f"{name}, {engine}", [python, SCRIPTS / "run_polars.py", query, engine, *peer_arguments])
            for name, query in job.polars.items()
            for engine in ("streaming", "in-memory")
        ),
        *(
            Entrant(STATSMODELS, name, [python, SCRIPTS / "run_statsmodels.py", fit, inputs.peers])
            for name, fit in job.statsmodels.items()
        ),
        Entrant(OURS, COMMAND, [LAUNCHER, "read", inputs.ours, "then", *steps], status=job.status, goal=job.goal),
        *(cursor(name, loop, trips) for name, loop in job.cursors.items()),
        *(
            Entrant(library, "", [*baseline(main), inputs.ours, trips.shape], runs_once=True)
            for library, main in job.baselines.items()
        ),
        *([bare_jvm] if job.goal and job.goal.over == BARE_JVM else []),
    ]


def cursor(name: str, loop: Cursor, trips: Trips) -> Entrant:
    command = library_job("CursorJob", trips.sample(), trips.file, loop.types, str(loop.passes))
    return Entrant(OURS, name, command, loop.passes, goal=loop.goal)
