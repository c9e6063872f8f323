package io.dstream.stats.internal.encode;

import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Schema;
import java.util.stream.DoubleStream;

/** A rule whose result depends on which of the training levels a row has. */
public interface LevelRule extends EncodingRule {
    FittedLevels levels();

    /** Returns what becomes of a row that has none of the levels, as in {@code get -1}, or nothing if that is usual. */
    String fateOfUnseen();

    /** Returns every number that it can give. */
    DoubleStream results();

    Translator newTranslator();

    /** Turns levels into the planned columns, which are valid until the next call. */
    interface Translator {
        /** Takes for each row its place among the levels, or their number if it has none of them. */
        Column[] translate(int[] places, Column original, long rowsBefore);
    }

    @Override
    default Coder open(Schema input, Run run) {
        return new LevelCoder(this, input, run);
    }
}
