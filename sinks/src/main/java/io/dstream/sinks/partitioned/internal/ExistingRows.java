package io.dstream.sinks.partitioned.internal;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Monitor;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.internal.append.ColumnsByName;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.sources.saved.Load;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The rows that a folder already has, which a wider type must hold too, as float64 does not hold 2^53 + 1. */
record ExistingRows(Source table) {
    /** Returns the rows in a folder of the files that a sink writes, if there is a reader for those. */
    static Optional<ExistingRows> in(Path folder, Sink format) {
        Source table = null;
        if (format instanceof CsvSink) {
            table = Partitioned.readCsv(folder);
        } else if (format instanceof JsonlSink) {
            table = Partitioned.readText(folder, ExistingRows::jsonl);
        } else if (format instanceof ParquetSink) {
            table = Partitioned.read(folder, Parquet::read);
        } else if (format instanceof ArrowSink) {
            table = Partitioned.read(folder, Arrow::read);
        } else if (format instanceof Save) {
            table = Partitioned.read(folder, Load::from);
        }
        return Optional.ofNullable(table).map(ExistingRows::new);
    }

    private static Source jsonl(List<Path> files, List<Field> known, String fileColumn) {
        Jsonl jsonl = Jsonl.read(files).sourceColumn(fileColumn);
        for (Field field : known) {
            jsonl = jsonl.type(field.name(), field.type());
        }
        return jsonl;
    }

    /** Throws at the first value that would change under the columns of the whole table. */
    void requireUnchangedBy(ColumnsByName columns, Run outer) {
        Driver.run(outer.settings().withNotices(notice -> {}).withMonitor(Monitor.NONE), run -> {
            try (Dstream rows = table.scan(Request.all(table, run))) {
                UnaryOperator<Chunk> aligning = columns.aligning(rows.schema(), columns.schema());
                long count = 0;
                while (rows.next()) {
                    count += aligning.apply(rows.chunk()).size();
                }
                return count;
            }
        });
    }
}
