package io.dstream.sinks.partitioned.internal;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.formats.internal.Format;
import io.dstream.formats.internal.FormatOptions;
import io.dstream.formats.internal.ReadRequest;
import io.dstream.internal.exec.Driver;
import io.dstream.sinks.internal.append.ColumnsByName;
import io.dstream.sources.partitioned.Listing;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rows that a folder already has, which a wider type must hold too, as float64 does not hold 2^53 + 1. */
record ExistingRows(Path folder, Format format) {
    /** Returns the rows in a folder of the files that a sink writes, if there is a reader for those. */
    static Optional<ExistingRows> in(Path folder, Sink sink) {
        return Stream.of(Format.values())
                .filter(format -> format.isWidenableOutputOf(sink))
                .findFirst()
                .map(format -> new ExistingRows(folder, format));
    }

    Source table() {
        return format.readPartitions(Listing.of(folder), Optional.empty(), new ReadRequest(new FormatOptions()));
    }

    /** Throws at the first value that would change under the columns of the whole table. */
    void requireUnchangedBy(ColumnsByName columns, Run outer) {
        Source table = table();
        Driver.run(Driver.quiet(outer.settings()), run -> {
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
