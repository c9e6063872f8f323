package io.dstream.sources.jsonl;

import io.dstream.Run;
import io.dstream.sources.Inputs;
import io.dstream.sources.inference.HeadScope;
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
            remembered = HeadScope.survey(inputs, rows, first -> Survey.find(inputs, options, first, run));
        }
        return remembered;
    }
}
