"""What a job reads. Each function here makes it from the trips file, untimed."""

from dataclasses import dataclass
from pathlib import Path

from race.peers import SCRIPTS
from race.processes import progress, run
from race.project import LAUNCHER, java_program
from race.trips import FOLDER, Trips

DRIVERS = 5000
DEPOTS = 40
EDITS = 100


@dataclass(frozen=True)
class Inputs:
    ours: Path
    peers: Path
    # A second table, which all read.
    other: Path | None = None

    def load_into_page_cache(self) -> None:
        for path in {self.ours, self.peers, self.other or self.ours}:
            with path.open("rb") as file:
                while file.read(1 << 20):
                    pass


def csv_file(trips: Trips, python: Path) -> Inputs:
    return Inputs(trips.file, trips.file)


def parquet_file(trips: Trips, python: Path) -> Inputs:
    parquet = trips.beside("parquet")
    if not parquet.exists():
        progress(f"Saving {parquet}")
        partial = trips.beside("partial.parquet")
        polars = [python, SCRIPTS / "run_polars.py", "trips(try_parse_dates=True)", "streaming"]
        run([*polars, trips.file, "-", trips.shape, partial])
        partial.rename(parquet)
    return Inputs(parquet, parquet)


def saved_files(trips: Trips, python: Path) -> Inputs:
    """Ours is saved anew each time, since the writer may have changed."""
    ours = trips.beside("dstream")
    run([LAUNCHER, "read", trips.file, "then", "write", ours])
    return Inputs(ours, parquet_file(trips, python).peers)


def with_drivers(trips: Trips, python: Path) -> Inputs:
    drivers = FOLDER / "drivers.csv"
    lines = (f"D{driver:04d},depot {driver * 7 % DEPOTS}\n" for driver in range(DRIVERS))
    drivers.write_text("driver,depot\n" + "".join(lines))
    return Inputs(trips.file, trips.file, drivers)


def shuffled_copies(trips: Trips, python: Path) -> Inputs:
    """Two orders of the same rows, but for the gear in a hundred of them."""
    edited = f"(epoch(time) - epoch(cast('2026-01-01' as date))) % {max(trips.rows // EDITS, 1)} = 0"
    gears = ["gear", f"case when {edited} then gear + 1 else gear end"]
    copies = [trips.beside(f"shuffled-{copy}.csv") for copy in (1, 2)]
    for salt, (copy, gear) in enumerate(zip(copies, gears, strict=True)):
        if not copy.exists():
            progress(f"Shuffling into {copy}")
            mutate = ["mutate", f"gear = {gear}", f"place = hash(epoch(time) * 2 + {salt})"]
            order = ["sort", "place", "then", "drop", "place"]
            run([LAUNCHER, "read", trips.file, "then", *mutate, "then", *order, "then", "write", copy])
    return Inputs(copies[0], copies[0], copies[1])


def outcomes(trips: Trips, python: Path) -> Inputs:
    file = FOLDER / f"outcomes-{trips.rows}.csv"
    if not file.exists():
        progress(f"Generating {file}")
        run([*java_program("OutcomesGenerator"), file, str(trips.rows)])
    return Inputs(file, file)
