"""The input file."""

from dataclasses import dataclass
from pathlib import Path

from race.peers import SCRIPTS
from race.processes import progress, run
from race.project import LAUNCHER, ROOT, java_program

FOLDER = ROOT / "benchmarks/data"
SHAPES = ("plain", "quoted", "crlf", "semicolon", "gzip", "short-segments", "giant-segment")


@dataclass(frozen=True)
class Trips:
    shape: str
    rows: int

    @property
    def file(self) -> Path:
        return FOLDER / f"trips-{self.shape}-{self.rows}.{'csv.gz' if self.shape == 'gzip' else 'csv'}"

    def inputs(self, saved: bool) -> tuple[Path, Path]:
        """What we read, and what the peers read."""
        if not saved:
            return self.file, self.file
        stem = f"trips-{self.shape}-{self.rows}"
        return FOLDER / f"{stem}.dstream", FOLDER / f"{stem}.parquet"

    def save(self, python: Path) -> None:
        """Saves anew each time, since the writers may have changed."""
        ours, peers = self.inputs(saved=True)
        progress(f"Saving {ours} and {peers}")
        run([LAUNCHER, "read", self.file, "then", "write", ours])
        polars = [python, SCRIPTS / "run_polars.py", "trips(try_parse_dates=True)", "streaming"]
        run([*polars, self.file, self.shape, peers])

    def generate_once(self) -> None:
        if not self.file.exists():
            progress(f"Generating {self.file}")
            FOLDER.mkdir(exist_ok=True)
            run([*java_program("TripsGenerator"), self.file, str(self.rows), self.shape])

    def load_into_page_cache(self, saved: bool) -> None:
        for path in set(self.inputs(saved)):
            with path.open("rb") as file:
                while file.read(1 << 20):
                    pass
