package io.dstream.sources.jsonl.internal;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.sources.internal.infer.Findings;
import io.dstream.sources.internal.infer.HeadScope;
import io.dstream.sources.internal.io.InputSnapshot;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the inputs before they are scanned.
 *
 * @param types the columns that come from the objects
 * @param schema those, and the source column if there is one
 * @param shortestRow the bytes of the shortest object, which bound the rows in a block, or {@link #NO_ROWS}
 * @param rows how many of the first rows they hold for, which is {@link Request#NO_LIMIT} if for all
 * @param confirmed the keys for which they hold in all rows, if a scan has shown that there are no more keys
 * @param estimatedRows about how many rows there are
 */
public record JsonlFindings(
        InputSnapshot inputs,
        JsonlOptions options,
        JsonTypes types,
        Schema schema,
        int shortestRow,
        long rows,
        @Nullable BitSet confirmed,
        long estimatedRows)
        implements Findings<JsonlFindings> {
    static final int NO_ROWS = Integer.MAX_VALUE;

    static final int EMPTY_OBJECT_BYTES = 2;
    private static final int FIRST_ROWS = 10_000;

    /** Guesses from the first rows. */
    public static JsonlFindings sample(InputSnapshot inputs, JsonlOptions options, Run run) {
        return HeadScope.survey(inputs, FIRST_ROWS, first -> JsonlSurvey.find(inputs, options, first, run));
    }

    /** Any line may bring a new key, so all columns are surveyed. */
    @Override
    public JsonlFindings settled(BitSet columns, long limit, Run run) {
        return holdFor(columns, limit) ? this : JsonlSurvey.find(inputs, options, limit, run);
    }

    /** Tells whether the names of all keys, and the types of some, are known to be those of so many rows. */
    boolean holdFor(BitSet columns, long limit) {
        return limit <= rows || (confirmed != null && columns.stream().allMatch(confirmed::get));
    }

    /** Returns these findings once a scan has found no fault with some columns of those that it was planned on. */
    JsonlFindings confirming(JsonlFindings planned, BitSet columns) {
        if (!types.equals(planned.types)) {
            return this;
        }
        BitSet all = (BitSet) columns.clone();
        all.or(confirmed == null ? columns : confirmed);
        return new JsonlFindings(inputs, options, types, schema, shortestRow, rows, all, estimatedRows);
    }

    @Override
    public boolean readsAlike(JsonlFindings other, BitSet columns) {
        return keys().equals(other.keys())
                && types.cutTimes.equals(other.types.cutTimes)
                && types.patterns.equals(other.types.patterns)
                && IntStream.range(0, keys().size())
                        .allMatch(key ->
                                isRemarkedAlike(keys().get(key), other.keys().get(key)));
    }

    private static boolean isRemarkedAlike(Field key, Field other) {
        return Inference.isUntyped(key) == Inference.isUntyped(other)
                && key.remark().equals(other.remark());
    }

    List<Field> keys() {
        return types.keys;
    }

    /**
     * Returns the most bytes that a byte of text can become, in some columns of so many rows. A missing key takes room all the
     * same.
     */
    long expansion(BitSet columns, long limit) {
        List<Field> read = columns.stream().mapToObj(keys()::get).toList();
        long ofRows = JsonValueConverter.bytesOfNull(read) / (limit <= rows ? shortestRow : EMPTY_OBJECT_BYTES);
        return 2
                + ofRows
                + read.stream()
                                .mapToLong(key -> widestElement(key.type()))
                                .max()
                                .orElse(0)
                        / 2;
    }

    private static long widestElement(Type type) {
        if (type.kind() == Type.Kind.LIST) {
            return Math.max(JsonValueConverter.bytesOfNull(type.element()), widestElement(type.element()));
        }
        return type.fields().stream()
                .mapToLong(field -> widestElement(field.type()))
                .max()
                .orElse(0);
    }
}
