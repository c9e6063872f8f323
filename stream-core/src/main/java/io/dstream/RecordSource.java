package io.dstream;

import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.record.RecordMapping;
import io.dstream.internal.record.RecordScan;
import io.dstream.internal.record.RecordSurvey;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Java records as a table, with a column for each component. It holds one chunk at a time, and walks the records again
 * for each pass. {@link Source#records} goes the other way. Immutable.
 *
 * <p>A component is a primitive other than {@code char} or its box, a {@code String}, an enum (as its name), a
 * {@code UUID} (as text), a {@code BigInteger} (as uint64), a {@code BigDecimal}, a {@code byte[]}, a
 * {@code LocalDate}, a {@code LocalTime}, a {@code LocalDateTime}, an {@code Instant}, an {@code OffsetDateTime} (as its
 * instant), a {@code Duration}, another record, or a {@code List} of any of these.
 *
 * <p>Decimals get the largest scale among the values, and times count nanoseconds if a value needs them. Each run finds
 * that from all of a {@link Collection}, and from the first 1,000 or so of other records. If more follow those, mixed
 * scales give a scale of at least 18, and a later value that is finer than its column is an error. {@link #withType}
 * declares a type instead.
 *
 * @param <R> the class of the records
 */
public final class RecordSource<R extends Record> implements Source {
    private final RecordMapping<R> shape;
    private final Supplier<? extends Stream<? extends R>> streams;
    private final @Nullable Collection<? extends R> collection;
    private final Map<Integer, Type> declared;
    private final int chunkSize;

    private RecordSource(
            RecordMapping<R> shape,
            Supplier<? extends Stream<? extends R>> streams,
            @Nullable Collection<? extends R> collection,
            Map<Integer, Type> declared,
            int chunkSize) {
        this.shape = shape;
        this.streams = streams;
        this.collection = collection;
        this.declared = declared;
        this.chunkSize = chunkSize;
    }

    /** Returns a source of records that can be iterated any number of times. */
    public static <R extends Record> RecordSource<R> of(Class<R> type, Iterable<? extends R> records) {
        return new RecordSource<>(
                new RecordMapping<>(type),
                () -> StreamSupport.stream(records.spliterator(), false),
                records instanceof Collection<? extends R> all ? all : null,
                Map.of(),
                DEFAULT_CHUNK_SIZE);
    }

    /** Returns a source that asks for a new stream of the same records for each pass, and closes it afterwards. */
    public static <R extends Record> RecordSource<R> ofStreams(
            Class<R> type, Supplier<? extends Stream<? extends R>> streams) {
        return new RecordSource<>(new RecordMapping<>(type), streams, null, Map.of(), DEFAULT_CHUNK_SIZE);
    }

    /** Returns a source in which a component of time counts nanoseconds, whatever its values. */
    public RecordSource<R> inNanoseconds(String component) {
        return withType(
                component, Schema.of(shape.fields()).field(component).type().withUnit(TickUnit.NANOS));
    }

    /** Returns a source in which a component makes another type, such as decimal(10,2). A misfit is an error. */
    public RecordSource<R> withType(String component, Type type) {
        Map<Integer, Type> types = new HashMap<>(declared);
        types.put(Schema.of(shape.fields()).position(component), type);
        return new RecordSource<>(shape, streams, collection, types, chunkSize);
    }

    /** Returns the same rows, to be walked in chunks of another size. */
    public RecordSource<R> chunkSize(int rowsPerChunk) {
        return new RecordSource<>(shape, streams, collection, declared, ChunkSizes.requirePositive(rowsPerChunk));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        try (RecordSurvey<R> survey = new RecordSurvey<>(shape, streams, collection, declared)) {
            return survey.schema();
        }
    }

    @Override
    public Schema draftSchema(Run run) {
        return surveyFor(run).schema();
    }

    @Override
    public boolean runsUserCode(Run run) {
        return true;
    }

    @Override
    public Dstream scan(Request request) {
        RecordSurvey<R> survey = surveyFor(request.run());
        return new RecordScan<>(shape, survey::open, survey.schema(), chunkSize, request);
    }

    @SuppressWarnings("unchecked") // Only this source keeps a state under its own key.
    private RecordSurvey<R> surveyFor(Run run) {
        return RunContext.of(run).stateOf(this, RecordSurvey.class, () -> {
            RecordSurvey<R> survey = new RecordSurvey<>(shape, streams, collection, declared);
            run.atEnd(survey::close);
            return survey;
        });
    }

    @Override
    public String toString() {
        return "records of " + shape.name();
    }
}
