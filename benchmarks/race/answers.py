"""Decides whether two answers, as CSV text, hold the same values."""

import csv
import math
from contextlib import suppress
from datetime import datetime

# Sums of floats depend on the order of addition.
RELATIVE_TOLERANCE = 1e-9


def agree(expected: str, actual: str, passes: int) -> bool:
    """Whether `actual` is the header of `expected` and then its rows, once for each pass."""
    header, *rows = csv.reader(expected.splitlines())
    wanted = [header, *rows * passes]
    found = list(csv.reader(actual.splitlines()))
    return len(wanted) == len(found) and all(map(same_row, wanted, found))


def same_row(expected: list[str], actual: list[str]) -> bool:
    return len(expected) == len(actual) and all(map(same_value, expected, actual))


def same_value(expected: str, actual: str) -> bool:
    with suppress(ValueError):
        return int(expected) == int(actual)
    with suppress(ValueError):
        return math.isclose(float(expected), float(actual), rel_tol=RELATIVE_TOLERANCE)
    with suppress(ValueError):
        return datetime.fromisoformat(expected) == datetime.fromisoformat(actual)
    return expected == actual
