"""The input files, which are made when a job first needs them, untimed, and then kept."""

import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from string import Template

from race.peers import Peers
from race.processes import progress, run
from race.project import Project
from race.suite import OUTPUT, Dataset


@dataclass(frozen=True)
class Tables:
    """A data set at one size and seed."""

    dataset: Dataset
    size: int
    seed: int
    root: Path
    project: Project
    peers: Peers

    @property
    def folder(self) -> Path:
        return self.root / f"{self.dataset.name}-{self.size}-{self.seed}"

    def path(self, table: str, file_format: str) -> Path:
        """Gives a table in one of the formats of peer-scripts/save.py, or as it was generated."""
        self.generate()
        path = self.folder / f"{table}.{file_format}"
        if not path.exists() and file_format != "csv":
            with making(path) as partial:
                run(self.peers.script("save.py", self.path(table, "csv"), file_format, partial))
        elif not path.exists() and table in self.dataset.derived:
            query = fill(self.dataset.derived[table], lambda name: f"'{self.path(name, 'csv')}'")
            with making(path) as partial:
                run(self.peers.script("run_duckdb.py", query, partial))
        return path

    def generate(self) -> None:
        if not self.folder.exists():
            name, *arguments = shlex.split(self.dataset.generator)
            generator = self.project.tool(name)
            with making(self.folder) as partial:
                partial.mkdir()
                run([*generator, partial, str(self.size), str(self.seed), *arguments])


def names_in(text: str) -> list[str]:
    return [name for name in Template(text).get_identifiers() if name != OUTPUT]


def fill(text: str, spell: Callable[[str], object], output: Path | None = None) -> str:
    """Replaces each $NAME of a table, and $output."""
    return Template(text).safe_substitute({name: spell(name) for name in names_in(text)} | {OUTPUT: output})


@contextmanager
def making(path: Path) -> Iterator[Path]:
    """Whatever is found is reused, so what was interrupted must not have the final name."""
    progress(f"Making {path}")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        yield Path(folder, path.name)
        Path(folder, path.name).rename(path)


def files_of(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]


def load_into_page_cache(path: Path) -> None:
    for file in files_of(path):
        with file.open("rb", buffering=0) as stream:
            while stream.read(1 << 20):
                pass


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
