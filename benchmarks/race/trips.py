"""The input file."""

from dataclasses import dataclass
from pathlib import Path

from race.processes import progress, run
from race.project import ROOT, java_program

FOLDER = ROOT / "benchmarks/data"
# Each with the rows that make about 1.08 GB of text.
SHAPES = {
    "plain": 16_000_000,
    "quoted": 13_000_000,
    "crlf": 16_000_000,
    "semicolon": 16_000_000,
    "gzip": 16_000_000,
    "short-segments": 16_000_000,
    "giant-segment": 16_000_000,
    "long-text": 2_900_000,
    "long-floats": 11_000_000,
    "wide": 400_000,
}
SAMPLE_ROWS = 2000
COLUMNS = ("trip", "time", "driver", "speed", "lat", "lon", "gear", "road")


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

    def sample(self) -> Path:
        """A small file of the same shape."""
        small = Trips(self.shape, SAMPLE_ROWS)
        small.generate_once()
        return small.file

    def columns(self) -> list[str]:
        if self.shape not in ("long-text", "wide"):
            return list(COLUMNS)
        with self.file.open(encoding="utf-8") as text:
            return text.readline().strip().split(",")

    def generate_once(self) -> None:
        if not self.file.exists():
            progress(f"Generating {self.file}")
            FOLDER.mkdir(exist_ok=True)
            run([*java_program("TripsGenerator"), self.file, str(self.rows), self.shape])
