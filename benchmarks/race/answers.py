"""Turns results into answers, which are CSV text, and decides whether two hold the same values."""

import csv
import hashlib
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from race.entrants import Entrant, Heat
from race.peers import SCRIPTS
from race.processes import BenchmarkError, run
from race.tables import files_of

Value = int | float | str
ROWS_SHOWN = 3


class Answers:
    """The answers to one job. A big result is slow to read, so what is learnt is kept beside the tables."""

    def __init__(self, heat: Heat) -> None:
        self.heat = heat
        job = heat.job
        self.digest_options = [",".join(columns) for columns in (job.compared, job.ordered, job.exact)]

    def is_known(self, peer: Entrant) -> bool:
        return self.file(self.wording(peer)).exists()

    def of_peer(self, peer: Entrant, printed: str = "") -> str:
        """Call it after the peer's run, unless its answer is known."""
        return self.remember(self.wording(peer), lambda: self.of_run(printed))

    def of_run(self, printed: str) -> str:
        output = self.heat.output
        if not output:
            return printed
        digest = self.heat.tables.peers.script("digest.py", output, *self.digest_options)
        return self.remember(hash_of(output), lambda: run(digest).printed)

    def check(self, expected: str, actual: str) -> None:
        job = self.heat.job
        # A digest has these in it.
        compared, ordered = ((), ()) if self.heat.output else (job.compared, job.ordered)
        if difference := first_difference(expected, actual, job.tolerance, compared, ordered):
            raise BenchmarkError(f"Wrong answer\n{difference}")

    def wording(self, peer: Entrant) -> str:
        """The workspace is new in each race, and is left out."""
        return " ".join(map(str, peer.command[2:])).replace(str(self.heat.workspace), "")

    def remember(self, key: str, compute: Callable[[], str]) -> str:
        file = self.file(key)
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            unfinished = self.heat.workspace / file.name
            unfinished.write_text(compute(), encoding="utf-8")
            unfinished.rename(file)
        return file.read_text(encoding="utf-8")

    def file(self, key: str) -> Path:
        method = [(SCRIPTS / "digest.py").read_text(), *self.digest_options] if self.heat.output else []
        name = hashlib.sha1(repr([key, *method]).encode(), usedforsecurity=False).hexdigest()
        return self.heat.tables.folder / "answers" / name


def hash_of(path: Path) -> str:
    sha = hashlib.sha1(usedforsecurity=False)
    for file in files_of(path):
        sha.update(bytes(file.relative_to(path)))
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                sha.update(block)
    return sha.hexdigest()


def first_difference(
    expected: str, actual: str, tolerance: float, compared: Sequence[str] = (), ordered: Sequence[str] = ()
) -> str | None:
    """The rows may come in any order, as long as the ordered columns read the same from top to bottom."""
    (header, *wanted), (found_header, *found) = parse(expected), parse(actual)
    if header != found_header:
        return f"Expected the columns {header}, but found {found_header}."
    if len(wanted) != len(found):
        return f"Expected {len(wanted)} rows, but found {len(found)}, starting with {found[:ROWS_SHOWN]}."
    if ragged := [row for row in found if len(row) != len(header)]:
        return f"Under {header}, found {ragged[0]}."
    for names, arrange in [(compared or header, partial(sorted, key=sort_key)), (ordered, list)]:
        positions = [header.index(name) for name in names]
        sides = (arrange([row[position] for position in positions] for row in rows) for rows in (wanted, found))
        for left, right in zip(*sides):
            if not all(same_value(*pair, tolerance) for pair in zip(left, right)):
                return f"Under {names}, expected {left}, but found {right}."
    return None


def parse(text: str) -> list[list[Value]]:
    # A row that is one null is an empty line.
    return [[value_of(field) for field in row or [""]] for row in csv.reader(text.splitlines(keepends=True))] or [[]]


def value_of(field: str) -> Value:
    with suppress(ValueError):
        return int(field)
    with suppress(ValueError):
        return float(field) if math.isfinite(float(field)) else repr(float(field))
    with suppress(ValueError):
        return datetime.fromisoformat(field).isoformat()
    return field.lower() if field in ("True", "False") else field


def sort_key(row: list[Value]) -> list[tuple[bool, Value]]:
    """Floats are rounded, so that their last digits do not decide the order."""
    return [(isinstance(value, str), round(value, 4) if isinstance(value, float) else value) for value in row]


def same_value(expected: Value, actual: Value, tolerance: float) -> bool:
    if str in (type(expected), type(actual)) or type(expected) is type(actual) is int:
        return expected == actual
    return math.isclose(expected, actual, rel_tol=tolerance)
