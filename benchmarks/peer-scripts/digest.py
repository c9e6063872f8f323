"""Prints a summary of a table that does not depend on how it is spelt: digest.py FILE COMPARED ORDERED EXACT

Each of the last three lists columns with commas. With no COMPARED ones, all count. The order of the rows counts only in
the ORDERED ones. Floats may differ in their last digits, unless they are ORDERED or EXACT.
"""

import csv
import sys

import duckdb

file, *lists = sys.argv[1:]
compared, ordered, exact = ([name for name in names.split(",") if name] for names in lists)

duckdb.execute("SET enable_progress_bar = false")
if file.endswith(".arrow"):
    import pyarrow.feather

    table = duckdb.from_arrow(pyarrow.feather.read_table(file))
else:
    readers = {"parquet": duckdb.read_parquet, "jsonl": duckdb.read_json, "json": duckdb.read_json}
    reader = readers.get(file.rpartition(".")[2])
    table = reader(file) if reader else duckdb.read_csv(file, header=True)
types = {name: str(kind) for name, kind in zip(table.columns, table.types, strict=True)}
compared = compared or list(types)
floats = [name for name in compared if types[name] == "DOUBLE" and name not in ordered + exact]


def value(name: str) -> str:
    """A hash depends on the width of an integer, and on the unit of a time."""
    common = "BIGINT" if "INT" in types[name] else "TIMESTAMP" if "TIMESTAMP" in types[name] else types[name]
    return f'"{name}"::{common}'


def hash_of(names: list[str]) -> str:
    return f"hash(0, {', '.join(map(value, names))})" if names else "hash(0)"


row_hash = hash_of([name for name in compared if name not in floats])
columns = ["*", f"{row_hash} AS row_hash"]
sums = {"rows": "count(*)", " ".join(compared): "sum(row_hash)"}
for name in floats:
    # A weight from -1 to 1 ties a float to its row, and keeps the sum so small that one wrong value shows.
    # NaN counts as null, since the peers do not agree on which of them an undefined statistic is.
    number = f'CASE WHEN isfinite("{name}") THEN "{name}" WHEN isinf("{name}") THEN 0.456 ELSE 0.123 END'
    sums[f"weighted {name}"] = f"fsum({number} * (row_hash / 2 ** 63 - 1))"
if ordered:
    # Hashing a row with its number makes the sum sensitive to order. Numbering takes a single thread.
    columns.append("row_number() OVER () AS row_position")
    sums["order"] = f"sum(hash(xor(hash(row_position), {hash_of(ordered)})))"
answer = table.project(", ".join(columns)).aggregate(", ".join(sums.values())).fetchall()
csv.writer(sys.stdout).writerows([sums, *answer])
