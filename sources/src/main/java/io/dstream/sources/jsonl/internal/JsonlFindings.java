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

/**
 * What is known of the inputs before they are scanned.
 *
 * @param typing the columns that come from the objects
 * @param schema those, and the source column if there is one
 * @param shortestRow the bytes of the shortest object, which bound the rows in a block, or {@link #NO_ROWS}
 * @param rows how many of the first rows they hold for, which is {@link Request#NO_LIMIT} if for all
 * @param estimatedRows about how many rows there are
 */
public record JsonlFindings(
        InputSnapshot inputs,
        JsonlOptions options,
        JsonTypes typing,
        Schema schema,
        int shortestRow,
        long rows,
        long estimatedRows)
        implements Findings<JsonlFindings> {
    static final int NO_ROWS = Integer.MAX_VALUE;

    private static final int FIRST_ROWS = 10_000;

    /** Guesses from the first rows. */
    public static JsonlFindings sample(InputSnapshot inputs, JsonlOptions options, Run run) {
        return HeadScope.survey(inputs, FIRST_ROWS, first -> JsonlSurvey.find(inputs, options, first, run));
    }

    /** Any line may bring a new key, so all columns are surveyed, in the inputs as they are by now. */
    @Override
    public JsonlFindings settled(BitSet columns, long limit, Run run) {
        return limit <= rows ? this : JsonlSurvey.find(InputSnapshot.asTheyAre(options.inputs), options, limit, run);
    }

    @Override
    public boolean readsAlike(JsonlFindings other, BitSet columns) {
        return keys().equals(other.keys())
                && IntStream.range(0, keys().size())
                        .allMatch(key -> Inference.isUntyped(keys().get(key))
                                == Inference.isUntyped(other.keys().get(key)));
    }

    /** Each survey starts from nothing, so it does not matter what came before. */
    @Override
    public boolean succeeds(JsonlFindings earlier) {
        return true;
    }

    List<Field> keys() {
        return typing.keys;
    }

    /** Returns the most bytes of columns that a byte of text can become. A missing key takes room all the same. */
    long expansion() {
        long ofRows = JsonValueConverter.bytesOfNull(keys()) / shortestRow;
        return 2
                + ofRows
                + keys().stream()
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
