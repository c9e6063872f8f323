"""Runs a job in Polars: run_polars.py EXPRESSION ENGINE FILE OTHER SHAPE OUTPUT, where - is no OTHER, or stdout."""

import sys
from functools import partial

import polars

expression, engine, file, other, shape, output = sys.argv[1:]

dialect = {
    "semicolon": {"separator": ";", "decimal_comma": True},
    # Otherwise one "" makes its column text.
    "quoted": {"null_values": [""]},
}.get(shape, {})
trips = partial(polars.scan_parquet, file) if file.endswith(".parquet") else partial(polars.scan_csv, file, **dialect)
result = eval(expression, {"pl": polars, "col": polars.col, "trips": trips, "other": partial(polars.scan_csv, other)})

if output == "-":
    sys.stdout.write(result.collect(engine=engine).write_csv())
elif output.endswith(".parquet"):
    result.sink_parquet(output, engine=engine)
elif engine == "streaming":
    result.sink_csv(output, engine=engine)
else:
    result.collect(engine=engine).write_csv(output)
