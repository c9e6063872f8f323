package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.learn.TrainingPart;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fitted encoder of one column. */
public interface EncodingRule extends Serializable {
    String column();

    /** Returns its name in a saved file. */
    String kind();

    /** Checks the type of the column in an input, and returns the one or more columns that take its place. */
    List<Field> plan(Schema input);

    default BitSet reads(Schema input) {
        return ColumnNames.setOf(input.position(column()));
    }

    /** Returns the rule that is saved. */
    default EncodingRule forNewRows() {
        return this;
    }

    Coder open(Schema input, Run run);

    /** Writes what was learnt, as fields of the object that is open. */
    void write(JsonGenerator json) throws IOException;

    /** A rule with buffers of its own. */
    interface Coder {
        /** Returns the planned columns, valid until the next call. */
        Column[] encode(Chunk chunk, long rowsBefore);

        /** Gives the notices of a pass that has reached its end. */
        default void finish() {}
    }

    /** The two differ where a row's own target would leak into its value. */
    record Fitted(EncodingRule forNewRows, EncodingRule forTrainingRows) {
        public Fitted(EncodingRule forAllRows) {
            this(forAllRows, forAllRows);
        }

        /** Returns the rule for the table that was fitted, of which only a part may have been learnt from. */
        public EncodingRule forTable(@Nullable TrainingPart training) {
            return forTrainingRows instanceof LookupRule lookup && lookup.folds() > 1
                    ? new OutOfFoldRule(forTrainingRows, forNewRows, training)
                    : forNewRows;
        }
    }
}
