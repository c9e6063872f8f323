package io.dstream.transforms.lockstep;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Source;
import io.dstream.TypeException;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Advances several streams in step, each sorted by a key, and hands out the rows that each has for one key at a time.
 * Not for use by two threads.
 *
 * <pre>{@code
 * try (Join join = Join.open("trip", trips, readings)) {
 *     while (join.next()) {
 *         int count = join.has(1) ? join.chunk(1).size() : 0;
 *     }
 * }
 * }</pre>
 *
 * <p>Streams count from 0. Stream 0 leads: the join stops at each of its keys, and passes over those that only others
 * have. Keys compare as in expressions, so numbers match by value whatever their types. Nulls come last and match
 * nothing. Each stream is segmented by its key, whatever segments it had, and one segment of each is held in memory.
 */
public final class Join implements AutoCloseable {
    private final List<Dstream> opened = new ArrayList<>();
    private final List<KeyedCursor> streams = new ArrayList<>();
    private final boolean[] onKey;
    private @Nullable RuntimeException failure;

    private Join(int size) {
        onKey = new boolean[size];
    }

    /** Opens a join of sources whose keys have the same name. */
    public static Join open(String key, Source... sources) {
        return open(Collections.nCopies(sources.length, key), List.of(sources));
    }

    /** Opens a join of sources, given the name of the key in each. */
    public static Join open(List<String> keys, List<? extends Source> sources) {
        if (sources.isEmpty() || keys.size() != sources.size()) {
            throw new PlanException("A join needs one or more sources and a key for each, but has "
                    + Messages.count(sources.size(), "source") + " and " + Messages.count(keys.size(), "key") + ".");
        }
        Join join = new Join(sources.size());
        try {
            for (int index = 0; index < sources.size(); index++) {
                join.add(sources.get(index), keys.get(index));
            }
            return join;
        } catch (RuntimeException refused) {
            join.close();
            throw refused;
        }
    }

    private void add(Source source, String key) {
        Dstream cursor = Driver.open(Pipeline.from(source).segment(key));
        opened.add(cursor);
        KeyedCursor added = new KeyedCursor(cursor, streams.size(), key);
        streams.add(added);
        Field leading = streams.get(0).keyField();
        Field field = added.keyField();
        if (!TypeRules.areComparable(leading.type(), field.type())) {
            throw new TypeException(
                    "Cannot join " + streams.get(0) + ", " + leading.type().withArticle() + ", with " + added + ", "
                            + field.type().withArticle() + ". Convert one first.",
                    field.remark().isEmpty() ? leading : field);
        }
    }

    /**
     * Moves to the next key of stream 0, and tells whether there was one. It throws on meeting a key out of order, and
     * reads every stream to its end before it returns false.
     */
    public boolean next() {
        if (failure != null) {
            throw failure;
        }
        try {
            advance();
            return onKey[0];
        } catch (RuntimeException thrown) {
            failure = thrown;
            Arrays.fill(onKey, false);
            throw thrown;
        }
    }

    private void advance() {
        KeyedCursor leader = streams.get(0);
        onKey[0] = leader.next();
        for (int index = 1; index < onKey.length; index++) {
            onKey[index] = onKey[0] && streams.get(index).seek(leader.key());
            if (!onKey[0]) {
                streams.get(index).finish();
            }
        }
    }

    /** Tells whether a stream has rows with the current key. */
    public boolean has(int stream) {
        return onKey[stream];
    }

    /** Returns the rows of a stream that {@link #has} the current key, valid until the join moves on. */
    public Chunk chunk(int stream) {
        if (!has(stream)) {
            throw new IllegalStateException("Stream " + stream + " has no rows for this key: test has() first.");
        }
        return streams.get(stream).chunk();
    }

    /** Goes back to before the first key. */
    public void reset() {
        failure = null;
        Arrays.fill(onKey, false);
        streams.forEach(KeyedCursor::reset);
    }

    /** Closes all the streams. Closing again does nothing. */
    @Override
    public void close() {
        opened.forEach(Dstream::close);
    }
}
