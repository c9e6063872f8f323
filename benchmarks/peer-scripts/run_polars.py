"""Runs a job in Polars: run_polars.py CODE ENGINE OUTPUT, where - is stdout, and else the name gives the format.

The last statement of the code gives a LazyFrame. A line that starts with a dot continues the one before.
"""

import ast
import importlib
import re
import sys
from datetime import date, datetime
from functools import partial

import polars


def scan(path: str, **csv_options: object) -> polars.LazyFrame:
    suffix = path.rpartition(".")[2]
    if reader := {"parquet": polars.scan_parquet, "arrow": polars.scan_ipc, "jsonl": polars.scan_ndjson}.get(suffix):
        return reader(path)
    # Polars lacks these codecs, so its users decompress first.
    if codec := {"bz2": "bz2", "xz": "lzma"}.get(suffix):
        return polars.scan_csv(importlib.import_module(codec).open(path).read(), **csv_options)
    if suffix == "zip":
        archive = importlib.import_module("zipfile").ZipFile(path)
        return polars.scan_csv(archive.read(archive.namelist()[0]), **csv_options)
    if suffix == "json":
        return polars.read_json(path).lazy()
    if suffix == "lz4":
        return polars.scan_csv(importlib.import_module("pyarrow").input_stream(path).read(), **csv_options)
    return polars.scan_csv(path, **csv_options)


code, engine, output = sys.argv[1:]

scope = {"pl": polars, "col": polars.col, "date": date, "datetime": datetime, "partial": partial, "scan": scan}
*statements, last = ast.parse(re.sub(r"\n\s*\.", ".", code.strip())).body
exec(compile(ast.Module(statements, []), "job", "exec"), scope)
result = eval(compile(ast.Expression(last.value), "job", "eval"), scope)

suffix = output.rpartition(".")[2]
if output == "-":
    sys.stdout.write(result.collect(engine=engine).write_csv())
elif codec := {"gz": "gzip", "zst": "zstd"}.get(suffix):
    result.sink_csv(output, compression=codec, engine=engine)
elif suffix == "csv" and engine != "streaming":
    result.collect(engine=engine).write_csv(output)
else:
    sinks = {
        "csv": result.sink_csv,
        "parquet": result.sink_parquet,
        "arrow": result.sink_ipc,
        "jsonl": result.sink_ndjson,
    }
    sinks[suffix](output, engine=engine)
