"""The results, as JSON Lines: a line for each measure of each job, written as soon as it is known."""

import json
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path

from race.entrants import PEERS


@dataclass
class Result:
    """What one entrant did."""

    team: str
    # A peer's wording, or the setting that ours ran with.
    wording: str = ""
    ours: bool = False
    runs: list[float] = field(default_factory=list)
    peak_bytes: int = 0
    serial_share: float | None = None
    failure: str = ""
    # Its time is from an earlier race.
    reused: bool = False

    @property
    def seconds(self) -> float:
        return statistics.median(self.runs)


@dataclass
class Record:
    measure: str
    job: str
    size: int
    seed: int
    results: list[Result]

    def ours(self) -> list[Result]:
        return [result for result in self.results if result.ours]

    def fastest(self, *teams: str) -> Result | None:
        finished = (result for result in self.results if result.team in teams and not result.failure)
        return min(finished, key=lambda result: result.seconds, default=None)

    def faster_peer(self) -> Result | None:
        return self.fastest(*PEERS)

    @property
    def failed(self) -> bool:
        return any(result.failure for result in self.results)


class Records:
    def __init__(self, file: Path) -> None:
        self.file = file
        lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
        self.all = [
            Record(**keys | {"results": [Result(**result) for result in keys["results"]]})
            for keys in map(json.loads, lines)
        ]

    def add(self, record: Record) -> None:
        self.all.append(record)
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with self.file.open("a", encoding="utf-8") as lines:
            print(json.dumps(asdict(record)), file=lines)

    def of(self, measure: str, job: str) -> list[Record]:
        """The newest comes first."""
        return [record for record in reversed(self.all) if (record.measure, record.job) == (measure, job)]
