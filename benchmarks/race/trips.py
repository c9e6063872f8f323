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

    def generate_once(self) -> None:
        if not self.file.exists():
            progress(f"Generating {self.file}")
            FOLDER.mkdir(exist_ok=True)
            run([*java_program("TripsGenerator"), self.file, str(self.rows), self.shape])

    def load_into_page_cache(self) -> None:
        with self.file.open("rb") as file:
            while file.read(1 << 20):
                pass
