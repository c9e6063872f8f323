package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** The fitted encoder of one column. */
public interface EncodingRule extends Serializable {
    String column();

    /** Returns its name in a saved file. */
    String kind();

    /** Checks the type of the column in an input, and returns the one or more columns that take its place. */
    List<Field> plan(Schema input);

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
    }
}
