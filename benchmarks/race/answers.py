"""Decides whether two answers, as CSV text, hold the same values."""

import csv
import math
from contextlib import suppress
from datetime import datetime


def agree(expected: str, actual: str, passes: int, tolerance: float) -> bool:
    """Whether `actual` is the header of `expected` and then its rows, in any order, once for each pass."""
    header, *rows = csv.reader(expected.splitlines())
    found_header, *found = csv.reader(actual.splitlines())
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
