package io.dstream;

import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.record.RecordMapping;
import io.dstream.internal.record.RecordScan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Java records as a table, with a column for each component. It holds one chunk at a time, and walks the records again
 * for each pass. {@link Source#records} goes the other way. Immutable.
 *
 * <p>A component is a primitive other than {@code char} or its box, a {@code String}, an enum (as its name), a
 * {@code BigInteger} (as uint64), a {@code byte[]}, a {@code LocalDate}, a {@code LocalTime}, a {@code LocalDateTime},
 * an {@code Instant}, a {@code Duration}, a {@code BigDecimal} (as decimal(38,18), unless {@link #withType} says
 * otherwise), another record, or a {@code List} of any of these.
 *
 * @param <R> the class of the records
 */
public final class RecordSource<R extends Record> implements Source {
    private final RecordMapping<R> shape;
    private final Supplier<? extends Stream<? extends R>> streams;
    private final Schema schema;
    private final int chunkSize;

    private RecordSource(
            RecordMapping<R> shape, Supplier<? extends Stream<? extends R>> streams, Schema schema, int chunkSize) {
        this.shape = shape;
        this.streams = streams;
        this.schema = schema;
        this.chunkSize = chunkSize;
    }

    /** Returns a source of records that can be iterated any number of times. */
    public static <R extends Record> RecordSource<R> of(Class<R> type, Iterable<? extends R> records) {
        return ofStreams(type, () -> StreamSupport.stream(records.spliterator(), false));
    }

    /** Returns a source that asks for a new stream of the same records for each pass, and closes it afterwards. */
    public static <R extends Record> RecordSource<R> ofStreams(
            Class<R> type, Supplier<? extends Stream<? extends R>> streams) {
        RecordMapping<R> shape = new RecordMapping<>(type);
        return new RecordSource<>(shape, streams, Schema.of(shape.fields()), DEFAULT_CHUNK_SIZE);
    }

    /** Returns a source in which a component of time counts nanoseconds. Otherwise finer than a microsecond is an error. */
    public RecordSource<R> inNanoseconds(String component) {
        return withType(component, schema.field(component).type().withUnit(TickUnit.NANOS));
    }

    /** Returns a source in which a component makes another type, such as decimal(10,2). A misfit is an error. */
    public RecordSource<R> withType(String component, Type type) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.set(schema.position(component), new Field(schema.field(component).name(), type));
        return new RecordSource<>(shape, streams, Schema.of(fields), chunkSize);
    }

    /** Returns the same rows, to be walked in chunks of another size. */
    public RecordSource<R> chunkSize(int rowsPerChunk) {
        return new RecordSource<>(shape, streams, schema, ChunkBatcher.requireChunkSize(rowsPerChunk));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Dstream scan(Request request) {
        return new RecordScan<>(shape, streams, schema, chunkSize, request);
    }

    @Override
    public String toString() {
        return "records of " + shape.name();
    }
}
