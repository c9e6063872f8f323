"""Writes the samples beside this file, with pyarrow. They have the encodings that our own writers never choose."""

import datetime
import decimal

import pyarrow as pa
import pyarrow.parquet as pq


def column(value, kind):
    return pa.array([None if row % 7 == 3 else value(row) for row in range(40)], kind)


table = pa.table({
    "i": column(lambda row: row**5, pa.int64()),
    "small": column(lambda row: 20 - row, pa.int8()),
    "x": column(lambda row: row / 8, pa.float64()),
    "flag": column(lambda row: row % 3 == 0, pa.bool_()),
    "s": column(lambda row: "é" * (row % 4) + str(row), pa.string()),
    "long": column(lambda row: "ab" * (row % 5), pa.large_string()),
    "price": column(lambda row: decimal.Decimal(row**9) / 100, pa.decimal128(22, 2)),
    "at": column(lambda row: datetime.datetime(2026, 1, 1, row % 24), pa.timestamp("us")),
    "level": column(lambda row: "abc"[row % 3], pa.dictionary(pa.int8(), pa.string())),
    "pair": column(lambda row: [row, -row], pa.list_(pa.int16(), 2)),
    "tags": column(lambda row: [("k", [row] * (row % 3))], pa.map_(pa.string(), pa.list_(pa.int32()))),
})
encodings = {
    "i": "DELTA_BINARY_PACKED",
    "small": "DELTA_BINARY_PACKED",
    "x": "BYTE_STREAM_SPLIT",
    "flag": "RLE",
    "s": "DELTA_BYTE_ARRAY",
    "long": "DELTA_LENGTH_BYTE_ARRAY",
    "price": "DELTA_BYTE_ARRAY",
}
pq.write_table(table, "encodings.parquet", compression="none", use_dictionary=["level"], column_encoding=encodings,
               data_page_version="2.0", use_deprecated_int96_timestamps=True, store_schema=False)
pq.write_table(table, "groups.parquet", compression="lz4", row_group_size=25, store_schema=False)
with pa.ipc.new_stream("dictionaries.arrows", table.schema) as stream:
    stream.write_table(table, max_chunksize=25)
