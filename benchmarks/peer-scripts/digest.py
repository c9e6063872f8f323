"""Prints a summary of a CSV file that depends on its names, values and order, but not their spelling: digest.py FILE"""

import csv
import sys

import duckdb


def comparable(name: str, kind: str) -> str:
    # The last digits of a computed float may differ, so it counts to nine decimal places.
    return f'round("{name}" * 1e9)::HUGEINT' if kind == "DOUBLE" else f'"{name}"'


duckdb.execute("SET enable_progress_bar = false")
table = duckdb.read_csv(sys.argv[1], header=True)
# Hashing a value with its row number makes a sum sensitive to order, and a sum for each column shows which differs.
sums = [
    f"sum(hash(xor(hash(row_position), hash({comparable(name, str(kind))}))))"
    for name, kind in zip(table.columns, table.types, strict=True)
]
digest = table.project("*, row_number() OVER () AS row_position").aggregate(", ".join(["count(*)", *sums]))
csv.writer(sys.stdout).writerows([["rows", *table.columns], *digest.fetchall()])
