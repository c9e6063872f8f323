package io.dstream.internal.record;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Finds the scales and the units of time that records need. A collection is looked at whole. Of a stream, which may be
 * endless or costly, only the first records are, and the first pass then goes on with that stream.
 */
public final class RecordSurvey<R extends Record> implements AutoCloseable {
    private static final int SAMPLE_ROWS = 1000;
    private static final long SAMPLE_BYTES = 1 << 20;

    private final RecordMapping<R> shape;
    private final Supplier<? extends Stream<? extends R>> streams;
    private final List<Field> fields;
    private final int[] positions;
    private final DigitEvidence[] evidence;
    private @Nullable Stream<? extends R> begun;

    /**
     * Surveys the components whose types are neither certain nor declared.
     *
     * @param collection the records that the streams give, if they are in memory
     * @param declared the types that the user gave, by position
     */
    public RecordSurvey(
            RecordMapping<R> shape,
            Supplier<? extends Stream<? extends R>> streams,
            @Nullable Collection<? extends R> collection,
            Map<Integer, Type> declared) {
        this.shape = shape;
        this.streams = streams;
        this.fields = new ArrayList<>(shape.fields());
        this.positions = IntStream.range(0, fields.size())
                .filter(position -> !declared.containsKey(position)
                        && DigitEvidence.matters(fields.get(position).type()))
                .toArray();
        this.evidence = Arrays.stream(positions)
                .mapToObj(position -> new DigitEvidence(fields.get(position).type()))
                .toArray(DigitEvidence[]::new);
        if (positions.length > 0) {
            survey(collection);
        }
        declared.forEach(this::setType);
    }

    private void survey(@Nullable Collection<? extends R> collection) {
        if (collection != null) {
            collection.forEach(this::add);
        }
        boolean hasSeenAll = collection != null || sample();
        for (int index = 0; index < positions.length; index++) {
            setType(positions[index], evidence[index].type(hasSeenAll));
        }
    }

    private void setType(int position, Type type) {
        fields.set(position, new Field(fields.get(position).name(), type));
    }

    private void add(@Nullable R record) {
        for (int index = 0; index < positions.length && record != null; index++) {
            evidence[index].add(shape.get(record, positions[index]));
        }
    }

    /** Tells whether the stream ended within the sample. */
    private boolean sample() {
        Stream<? extends R> stream = streams.get();
        List<R> first = new ArrayList<>();
        Stream<R> rest;
        boolean hasEnded = true;
        try {
            Iterator<? extends R> records = stream.iterator();
            for (long bytes = 0; first.size() < SAMPLE_ROWS && bytes < SAMPLE_BYTES && records.hasNext(); ) {
                R record = records.next();
                add(record);
                bytes += byteSize(record);
                first.add(record);
            }
            hasEnded = !records.hasNext();
            rest = StreamSupport.stream(Spliterators.spliteratorUnknownSize(records, Spliterator.ORDERED), false);
        } catch (RuntimeException | Error failure) {
            // It waits for the rows before it, which may be all that are wanted.
            rest = Stream.generate(() -> {
                throw failure;
            });
        }
        begun = Stream.concat(first.stream(), rest).onClose(stream::close);
        return hasEnded;
    }

    private long byteSize(@Nullable R record) {
        long bytes = 0;
        for (int position = 0; position < fields.size() && record != null; position++) {
            bytes += BoxedValues.byteSize(
                    shape.get(record, position), fields.get(position).type());
        }
        return bytes;
    }

    public Schema schema() {
        return Schema.of(fields);
    }

    /** Returns the records for a pass, which the caller must close. */
    public synchronized Stream<? extends R> open() {
        Stream<? extends R> stream = begun;
        begun = null;
        return stream != null ? stream : streams.get();
    }

    /** Closes the stream that was sampled, unless a pass has taken it. */
    @Override
    public synchronized void close() {
        if (begun != null) {
            open().close();
        }
    }
}
