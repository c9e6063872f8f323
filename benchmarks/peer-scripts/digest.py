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
    name: f'round("{name}" * 1e9)' if str(kind) == "DOUBLE" else f'"{name}"'
    for name, kind in zip(table.columns, table.types, strict=True)
}


def hash_of(columns: str) -> str:
    return f"hash({', '.join(values[name] for name in (values if columns == '*' else columns.split(',')))})"


sums = {"rows": "count(*)", " ".join(values) if compared == "*" else compared: f"sum({hash_of(compared)})"}
if ordered:
    # Hashing a row with its number makes the sum sensitive to order. Numbering takes a single thread.
    table = table.project("*, row_number() OVER () AS row_position")
    sums["order"] = f"sum(hash(xor(hash(row_position), {hash_of(ordered)})))"
csv.writer(sys.stdout).writerows([sums, *table.aggregate(", ".join(sums.values())).fetchall()])
