"""Prints a summary of a table that does not depend on how its values are spelt: digest.py FILE COMPARED ORDERED

Each of the last two lists columns with commas, or is * for all. The order of the rows counts only in the ORDERED ones.
"""

import csv
import sys

import duckdb

file, compared, ordered = sys.argv[1:]

duckdb.execute("SET enable_progress_bar = false")
table = duckdb.read_parquet(file) if file.endswith(".parquet") else duckdb.read_csv(file, header=True)
# The last digits of a computed float may differ, so it counts to nine decimal places.
values = {
    name: f'round("{name}" * 1e9)::HUGEINT' if str(kind) == "DOUBLE" else f'"{name}"'
    for name, kind in zip(table.columns, table.types, strict=True)
}


def named(columns: str) -> list[str]:
    return list(values) if columns == "*" else [name for name in columns.split(",") if name]


whole_rows = f"sum(hash({', '.join(values[name] for name in named(compared))}))"
# Hashing a value with its row number makes a sum sensitive to order, and a sum for each column shows which differs.
in_order = [f"sum(hash(xor(hash(row_position), hash({values[name]}))))" for name in named(ordered)]
numbered = table.project("*, row_number() OVER () AS row_position")
digest = numbered.aggregate(", ".join(["count(*)", whole_rows, *in_order]))
csv.writer(sys.stdout).writerows([["rows", " ".join(named(compared)), *named(ordered)], *digest.fetchall()])
