"""Saves a CSV file in another format, with the defaults of a usual writer: save.py FILE FORMAT OUTPUT"""

import bz2
import gzip
import lzma
import shutil
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import duckdb
import polars
import pyarrow
import pyarrow.feather
import pyarrow.parquet

SMALL_FILES = 2000

file, file_format, output = sys.argv[1:]


def table() -> polars.LazyFrame:
    return polars.scan_csv(file, try_parse_dates=True)


def arrow_table() -> pyarrow.Table:
    return duckdb.read_csv(file).to_arrow_table()


def compress(open_output: Callable[[], BinaryIO]) -> None:
    with open(file, "rb") as text, open_output() as compressed:
        shutil.copyfileobj(text, compressed)


def archive() -> None:
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.write(file, Path(file).name)


def split() -> None:
    rows = polars.read_csv(file)
    Path(output).mkdir()
    for number, part in enumerate(rows.iter_slices(-(-rows.height // SMALL_FILES))):
        part.write_csv(Path(output, f"{number:04d}.csv"))


FORMATS = {
    "parquet": lambda: table().sink_parquet(output),
    "duckdb.parquet": lambda: duckdb.read_csv(file).write_parquet(output),
    "pyarrow.parquet": lambda: pyarrow.parquet.write_table(arrow_table(), output),
    "arrow": lambda: table().sink_ipc(output),
    "feather.arrow": lambda: pyarrow.feather.write_feather(arrow_table(), output),
    "jsonl": lambda: polars.scan_csv(file).sink_ndjson(output),
    "json": lambda: polars.read_csv(file).write_json(output),
    "zip": archive,
    "csv.gz": lambda: compress(lambda: gzip.open(output, "wb", compresslevel=6)),
    "csv.bz2": lambda: compress(lambda: bz2.open(output, "wb")),
    # The default preset takes minutes, and reads at much the same speed.
    "csv.xz": lambda: compress(lambda: lzma.open(output, "wb", preset=1)),
    "csv.zst": lambda: compress(lambda: pyarrow.output_stream(output)),
    "csv.lz4": lambda: compress(lambda: pyarrow.output_stream(output)),
    "parts.csv": split,
}

duckdb.execute("SET enable_progress_bar = false")
FORMATS[file_format]()
