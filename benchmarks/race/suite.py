"""Reads the jobs. Each file of benchmarks/suite is a family, and benchmarks/README.md explains its keys."""

import fnmatch
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from string import Template
from typing import Any

from race.processes import BenchmarkError
from race.project import ROOT

FOLDER = ROOT / "benchmarks/suite"
OUTPUT = "output"
# The greatest serial share that a job of each kind should have.
SERIAL_GOALS = {"streaming": 0.05, "keyed": 0.05, "ordering": 0.10}
PEER_KEYS = ("duckdb", "polars", "statsmodels")


@dataclass(frozen=True)
class Dataset:
    name: str
    # A class of this module, and what it takes after FOLDER SIZE SEED.
    generator: str
    size: int
    # Further tables, each as a query of DuckDB's over the generated ones.
    derived: dict[str, str] = field(default_factory=dict)
    # What the peers must be told to read the files.
    duckdb_options: str = ""
    polars_options: str = ""


@dataclass(frozen=True)
class Goal:
    """The greatest ratios to the faster peer: their geometric mean in a family, and that of any one job."""

    mean: float | None = None
    worst: float | None = None


@dataclass(frozen=True)
class Job:
    family: str
    name: str
    data: Dataset
    # The arguments of the command or, in its place, a class of this module and its arguments.
    dstream: str = ""
    java: str = ""
    # The peers' wordings, by name.
    duckdb: dict[str, str] = field(default_factory=dict)
    polars: dict[str, str] = field(default_factory=dict)
    statsmodels: dict[str, str] = field(default_factory=dict)
    # Other JVM programs that do the job, by the name of their library.
    baselines: dict[str, str] = field(default_factory=dict)
    goal: Goal = Goal()
    kind: str = "keyed"
    # The share of its data set's size that the job takes.
    scale: float = 1
    format: str = "csv"
    our_format: str = ""
    output_format: str = "csv"
    # The columns that must agree if not all, those whose order must too, and floats that must agree to the last bit.
    compared: Sequence[str] = ()
    ordered: Sequence[str] = ()
    exact: Sequence[str] = ()
    # Sums of floats depend on the order of addition.
    tolerance: float = 1e-9
    # The exit status of our command.
    status: int = 0
    # Our program prints its own time, in a last line.
    self_timed: bool = False

    def __str__(self) -> str:
        return f"{self.family}/{self.name}"

    @property
    def writes(self) -> bool:
        return OUTPUT in Template(self.dstream).get_identifiers()


def load() -> list[Job]:
    families = {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in sorted(FOLDER.glob("*.toml"))}
    datasets = {
        name: Dataset(name, **keys) for family in families.values() for name, keys in family.pop("datasets", {}).items()
    }

    for family in families.values():
        if model := family.pop("like", None):
            family["jobs"] = {name: {"like": f"{model}/{name}"} for name in families[model]["jobs"]}
    jobs = {(family, name): keys for family in families for name, keys in families[family].pop("jobs").items()}

    def keys_of(family: str, name: str) -> dict[str, Any]:
        """A job's own keys come first, then those of its family, and then those of the job that it is like."""
        own = jobs[family, name]
        return (keys_of(*own["like"].split("/")) if "like" in own else {}) | families[family] | own

    return [job(family, name, keys_of(family, name), datasets) for family, name in jobs]


def job(family: str, name: str, keys: dict[str, Any], datasets: dict[str, Dataset]) -> Job:
    keys.pop("like", None)
    wordings = {peer: {"plain": keys[peer]} for peer in PEER_KEYS if isinstance(keys.get(peer), str)}
    try:
        resolved = {"data": datasets[keys["data"]], "goal": Goal(**keys.get("goal", {}))}
        return Job(family, name, **(keys | wordings | resolved))
    except (KeyError, TypeError) as error:
        raise BenchmarkError(f"The job {family}/{name} has a wrong or missing key: {error}") from error


def select(jobs: list[Job], patterns: Sequence[str]) -> list[Job]:
    """Each pattern is a family, or FAMILY/JOB, and may have wildcards."""
    chosen = {}
    for pattern in patterns or ["*"]:
        found = [each for each in jobs if fnmatch.fnmatchcase(str(each) if "/" in pattern else each.family, pattern)]
        if not found:
            raise BenchmarkError(f'No family or job matches "{pattern}". --list names them.')
        chosen |= {str(each): each for each in found}
    return list(chosen.values())
