"""The input file."""

from dataclasses import dataclass
from pathlib import Path

from race.processes import progress, run
from race.project import ROOT, java_program

FOLDER = ROOT / "benchmarks/data"
SHAPES = ("plain", "quoted", "crlf", "semicolon", "gzip", "short-segments", "giant-segment")


@dataclass(frozen=True)
class Trips:
    shape: str
    rows: int

    @property
    def file(self) -> Path:
        return FOLDER / f"trips-{self.shape}-{self.rows}.{'csv.gz' if self.shape == 'gzip' else 'csv'}"

    def beside(self, suffix: str) -> Path:
        """The name for a file that is made from this one."""
        return FOLDER / f"trips-{self.shape}-{self.rows}.{suffix}"

    def generate_once(self) -> None:
        if not self.file.exists():
            progress(f"Generating {self.file}")
            FOLDER.mkdir(exist_ok=True)
            run([*java_program("TripsGenerator"), self.file, str(self.rows), self.shape])
