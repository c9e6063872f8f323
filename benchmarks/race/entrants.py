"""Turns a job into the commands that race."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from race.jobs import Job
from race.peers import SCRIPTS
from race.processes import Command
from race.project import LAUNCHER, java_program
from race.trips import Trips

OURS = "dstream"
DUCKDB = "DuckDB"
POLARS = "Polars"
PEERS = (DUCKDB, POLARS)
COMMAND = "command"


@dataclass(frozen=True)
class Entrant:
    team: str
    wording: str
    command: Command
    passes: int = 1

    def __str__(self) -> str:
        return f"{self.team} ({self.wording})"


def entrants(job: Job, trips: Trips, python: Path, output: Path | None) -> list[Entrant]:
    """The peers come first, since the first answer is the one that the others must agree with."""
    our_input, peer_input = trips.inputs(job.rereads)
    peer_arguments: Command = [peer_input, trips.shape, output or "-"]
    write: Command = ["then", "write", output] if output else []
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
        Entrant(OURS, COMMAND, [LAUNCHER, "read", our_input, "then", *shlex.split(job.steps), *write]),
        *(
            Entrant(OURS, name, [*java_program("CursorJob"), trips.file, loop.types, str(loop.passes)], loop.passes)
            for name, loop in job.cursors.items()
        ),
    ]
