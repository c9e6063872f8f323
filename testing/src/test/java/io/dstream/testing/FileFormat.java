package io.dstream.testing;

import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sinks.packed.PackedSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.packed.Packed;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.sources.saved.Load;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Each way to keep a table in files. Partitions are by a column {@code k}. */
enum FileFormat {
    CSV("csv", CsvSink::to, Csv::read),
    GZIP("csv.gz", CsvSink::to, Csv::read),
    ZSTD("csv.zst", CsvSink::to, Csv::read),
    JSONL("jsonl", JsonlSink::to, Jsonl::read),
    SAVED("dstream", Save::to, Load::from),
    PARQUET("parquet", ParquetSink::to, Parquet::read),
    ARROW("arrow", ArrowSink::to, Arrow::read),
    PACKED("packed", PackedSink::to, Packed::read),
    BCOLS("bcols", BcolsSink::to, Bcols::read),
    CSV_PARTITIONS(
            "csvs", folder -> PartitionedSink.to(folder, List.of("k"), "csv", CsvSink::to), Partitioned::readCsv),
    PARQUET_PARTITIONS(
            "parquets",
            folder -> PartitionedSink.to(folder, List.of("k"), "parquet", ParquetSink::to),
            folder -> Partitioned.read(folder, Parquet::read));

    private final String extension;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Path, Sink> sink;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Path, Source> source;

    FileFormat(String extension, Function<Path, Sink> sink, Function<Path, Source> source) {
        this.extension = extension;
        this.sink = sink;
        this.source = source;
    }

    Path in(Path folder) {
        return folder.resolve("table." + extension);
    }

    Sink sink(Path folder) {
        return sink.apply(in(folder));
    }

    Source source(Path folder) {
        return source.apply(in(folder));
    }
}
