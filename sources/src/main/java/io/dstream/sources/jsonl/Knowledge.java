package io.dstream.sources.jsonl;

import io.dstream.DataException;
import io.dstream.Request;
import io.dstream.sources.inference.HeadScope;

import io.dstream.Run;
import io.dstream.sources.Inputs;
import org.jspecify.annotations.Nullable;

/** What a source remembers between runs, for as long as its files stay the same. Any thread may use it. */
final class Knowledge {
    private final JsonlOptions options;
    private @Nullable Findings remembered;

    Knowledge(JsonlOptions options) {
        this.options = options;
    }

    /** Returns findings that hold for at least so many rows of the inputs as they are now. */
    synchronized Findings ofFirst(long rows, Run run) {
        Inputs inputs = Inputs.asTheyAre(options.inputs());
        if (remembered == null
                || remembered.rows() < rows
                || !remembered.inputs().equals(inputs)) {
            remembered = survey(inputs, rows, run);
        }
        return remembered;
    }

    /** Small files are surveyed to their ends even for their first rows, which then look as in a full read. */
    private Findings survey(Inputs inputs, long rows, Run run) {
        if (rows != Request.NO_LIMIT && HeadScope.coversAll(inputs.list())) {
            try {
                return Survey.find(inputs, options, Request.NO_LIMIT, run);
            } catch (DataException furtherDown) {
                // It is thrown again if it lies in the rows that are read.
            }
        }
        return Survey.find(inputs, options, rows, run);
    }
}
