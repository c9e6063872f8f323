package io.dstream.sinks.parquet;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sinks.parquet.internal.ParquetOutput;
import io.dstream.sinks.parquet.internal.ParquetSchema;
import io.dstream.sinks.parquet.internal.ParquetWriter;
import java.nio.file.Path;

/** Writes one Parquet file, with dictionaries, statistics and page checksums. It is immutable. */
public final class ParquetSink implements Sink {
    private final Path path;
    private final ParquetCodec codec;

    private ParquetSink(Path path, ParquetCodec codec) {
        this.path = path;
        this.codec = codec;
    }

    /** Writes a file that appears only when it is complete, and may be an input of the same run. */
    public static ParquetSink to(Path file) {
        return new ParquetSink(file, ParquetCodec.ZSTD);
    }

    /** Sets how pages are compressed, by default with zstd. */
    public ParquetSink codec(ParquetCodec other) {
        return new ParquetSink(path, other);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        ParquetSchema layout = new ParquetSchema(schema);
        return new ParquetWriter(layout, codec, run, new ParquetOutput(path, layout));
    }

    @Override
    public boolean canStartOver() {
        return true;
    }
}
