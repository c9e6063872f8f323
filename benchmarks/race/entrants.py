"""Turns a job into the commands that race."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from race.processes import Command, run
from race.suite import Job
from race.tables import Tables, fill, names_in

DUCKDB = "DuckDB"
POLARS = "Polars"
STATSMODELS = "statsmodels"
PEERS = (DUCKDB, POLARS, STATSMODELS)
LIBRARY = "library"
POLARS_ENGINES = ("streaming", "in-memory")


@dataclass(frozen=True)
class Entrant:
    team: str
    command: Command
    wording: str = ""
    status: int = 0
    self_timed: bool = False

    def __str__(self) -> str:
        return f"{self.team} ({self.wording})" if self.wording else self.team


@dataclass(frozen=True)
class Heat:
    """A job on its tables. What a run makes goes into the workspace."""

    job: Job
    tables: Tables
    workspace: Path

    @property
    def output(self) -> Path | None:
        return self.workspace / f"output.{self.job.output_format}" if self.job.writes else None

    def input(self, table: str) -> Path:
        return self.tables.path(table, self.job.format)

    def inputs(self) -> list[Path]:
        return [self.input(table) for table in names_in(self.job.java or self.job.dstream)]

    def peers(self) -> list[Entrant]:
        script, output = self.tables.peers.script, self.output or "-"
        return [
            *(
                Entrant(POLARS, script("run_polars.py", fill(code, self.scan), engine, output), f"{name}, {engine}")
                for name, code in self.job.polars.items()
                for engine in POLARS_ENGINES
            ),
            *(
                Entrant(DUCKDB, script("run_duckdb.py", fill(query, self.reader), output), name)
                for name, query in self.job.duckdb.items()
            ),
            *(
                Entrant(STATSMODELS, script("run_statsmodels.py", fit, *self.inputs()), name)
                for name, fit in self.job.statsmodels.items()
            ),
        ]

    def ours(self, launchers: dict[str, Path]) -> list[Entrant]:
        if self.job.java:
            name, *arguments = self.words(self.job.java)
            command = [*self.tables.project.library_job(name), *arguments]
            return [Entrant(LIBRARY, command, self_timed=self.job.self_timed)]
        return [
            Entrant(team, [launcher, *self.arguments(launcher)], status=self.job.status)
            for team, launcher in launchers.items()
        ]

    def baselines(self) -> list[Entrant]:
        lines = {library: self.words(line) for library, line in self.job.baselines.items()}
        return [Entrant(library, [*self.tables.project.tool(name), *rest]) for library, (name, *rest) in lines.items()]

    def arguments(self, launcher: Path) -> list[str]:
        if not self.job.our_format:
            return self.words(self.job.dstream)
        return [
            fill(word, lambda table: self.save(table, launcher), self.output) for word in shlex.split(self.job.dstream)
        ]

    def save(self, table: str, launcher: Path) -> Path:
        """A file in our own format is saved anew by each command, since the writer may have changed."""
        saved = self.workspace / f"{table}-{abs(hash(launcher))}.{self.job.our_format}"
        if not saved.exists():
            run([launcher, "read", self.tables.path(table, "csv"), "then", "write", saved])
        return saved

    def words(self, line: str) -> list[str]:
        return [fill(word, self.pattern, self.output) for word in shlex.split(line)]

    def pattern(self, table: str) -> str:
        path = self.input(table)
        return str(path / "**" / f"*{path.suffix}" if path.is_dir() else path)

    def reader(self, table: str) -> str:
        path = self.pattern(table)
        functions = {".parquet": "read_parquet", ".jsonl": "read_ndjson", ".json": "read_json"}
        function = functions.get(Path(path).suffix, "read_csv")
        arguments = ["'" + path.replace("'", "''") + "'", self.tables.dataset.duckdb_options]
        return f"{function}({', '.join(filter(None, arguments))})"

    def scan(self, table: str) -> str:
        return f"partial(scan, {self.pattern(table)!r}, {self.tables.dataset.polars_options})"
