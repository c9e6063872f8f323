"""Turns results into answers, which are CSV text, and decides whether two hold the same values."""

import csv
import hashlib
import math
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from race.jobs import Output
from race.peers import SCRIPTS
from race.processes import run


class Digests:
    """The answers that written files stand for. Reading a big one is slow, so the same bytes are read only once."""

    def __init__(self, output: Output, python: Path) -> None:
        self.output = output
        self.python = python
        self.by_hash: dict[bytes, str] = {}

    def of(self, file: Path) -> str:
        key = hash_of(file)
        if key not in self.by_hash:
            digest = [self.python, SCRIPTS / "digest.py", file, self.output.compared, self.output.ordered]
            self.by_hash[key] = run(digest).printed
        return self.by_hash[key]


def hash_of(file: Path) -> bytes:
    sha = hashlib.sha1(usedforsecurity=False)
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            sha.update(block)
    return sha.digest()


def agree(expected: str, actual: str, passes: int, tolerance: float) -> bool:
    """Whether `actual` is the header of `expected` and then its rows, in any order, once for each pass."""
    header, *rows = csv.reader(expected.splitlines(keepends=True))
    found_header, *found = csv.reader(actual.splitlines(keepends=True))
    wanted = sorted(rows * passes)
    return (
        header == found_header
        and list(map(len, wanted)) == list(map(len, found))
        and all(same_value(*pair, tolerance) for both in zip(wanted, sorted(found)) for pair in zip(*both))
    )


def same_value(expected: str, actual: str, tolerance: float) -> bool:
    with suppress(ValueError):
        return int(expected) == int(actual)
    with suppress(ValueError):
        return math.isclose(float(expected), float(actual), rel_tol=tolerance)
    with suppress(ValueError):
        return datetime.fromisoformat(expected) == datetime.fromisoformat(actual)
    return expected == actual
