"""Runs a job in DuckDB: run_duckdb.py QUERY OUTPUT, where - is stdout, and else the name gives the format."""

import csv
import sys

import duckdb

query, output = sys.argv[1:]

duckdb.execute("SET enable_progress_bar = false")
if output == "-":
    result = duckdb.execute(query)
    csv.writer(sys.stdout).writerows([[column[0] for column in result.description], *result.fetchall()])
else:
    options = {"jsonl": "(FORMAT json)", "json": "(FORMAT json, ARRAY true)"}.get(output.rpartition(".")[2], "")
    literal = "'" + output.replace("'", "''") + "'"
    duckdb.execute(f"COPY ({query}) TO {literal} {options}")
