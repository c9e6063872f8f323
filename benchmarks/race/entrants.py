"""Turns a job into the commands that race."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from race.inputs import Inputs
from race.jobs import Job
from race.peers import SCRIPTS
from race.processes import Command
from race.project import LAUNCHER, java_program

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
    passes: int = 1
    status: int = 0

    def __str__(self) -> str:
        return f"{self.team} ({self.wording})"


def entrants(job: Job, inputs: Inputs, shape: str, python: Path, output: Path | None) -> list[Entrant]:
    """The peers come first, since the first answer is the one that the others must agree with."""
    peer_arguments: Command = [inputs.peers, inputs.other or "-", shape, output or "-"]
    files = {"OTHER": inputs.other, "OUTPUT": output}
    steps = [files.get(word) or word for word in shlex.split(job.steps)]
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
        Entrant(OURS, COMMAND, [LAUNCHER, "read", inputs.ours, "then", *steps], status=job.status),
        *(
            Entrant(OURS, name, [*java_program("CursorJob"), inputs.ours, loop.types, str(loop.passes)], loop.passes)
            for name, loop in job.cursors.items()
        ),
    ]
