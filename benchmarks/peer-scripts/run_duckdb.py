"""Runs a job in DuckDB: run_duckdb.py QUERY FILE OTHER SHAPE OUTPUT, where - is no OTHER, or stdout."""

import csv
import sys

import duckdb


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


query, file, other, shape, output = sys.argv[1:]

# DuckDB detects the separator but not the decimal mark.
dialect = ", delim = ';', decimal_separator = ','" if shape == "semicolon" else ""
reader = f"read_parquet({literal(file)})" if file.endswith(".parquet") else f"read_csv({literal(file)}{dialect})"
# One statement with the reader inside it, so that the file is sniffed only once.
second = "" if other == "-" else f", other AS (FROM read_csv({literal(other)}))"
statement = f"WITH trips AS (FROM {reader}){second} {query}"

duckdb.execute("SET enable_progress_bar = false")
if output == "-":
    result = duckdb.execute(statement)
    csv.writer(sys.stdout).writerows([[column[0] for column in result.description], *result.fetchall()])
else:
    duckdb.execute(f"COPY ({statement}) TO {literal(output)} (FORMAT {output.rpartition('.')[2]})")
