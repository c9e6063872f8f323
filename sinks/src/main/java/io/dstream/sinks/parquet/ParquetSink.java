package io.dstream.sinks.parquet;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.parquet.internal.ParquetOutput;
import io.dstream.sinks.parquet.internal.ParquetSchema;
import io.dstream.sinks.parquet.internal.ParquetWriter;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes one Parquet file, with dictionaries, statistics and page checksums. It is immutable. */
public final class ParquetSink implements Sink {
    private final Destination destination;
    private final ParquetCodec codec;

    private ParquetSink(Destination destination, ParquetCodec codec) {
        this.destination = destination;
        this.codec = codec;
    }

    /** Writes a file that appears only when it is complete, and may be an input of the same run. */
    public static ParquetSink to(Path file) {
        return new ParquetSink(Destination.ofFile(file, "Parquet"), ParquetCodec.ZSTD);
    }

    /** Writes to a stream, under a name for messages. It is flushed but not closed. After a failure it lacks the footer. */
    public static ParquetSink to(OutputStream stream, String name) {
        return new ParquetSink(Destination.of(stream, name), ParquetCodec.ZSTD);
    }

    /** Sets how pages are compressed, by default with zstd. */
    public ParquetSink codec(ParquetCodec other) {
        return new ParquetSink(destination, other);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        ParquetSchema layout = new ParquetSchema(schema);
        return new ParquetWriter(layout, codec, run, new ParquetOutput(destination, layout));
    }

    @Override
    public boolean canStartOver() {
        return destination.isStaged();
    }
}
