package io.dstream.sources.jsonl.internal;

import io.dstream.Run;
import io.dstream.sources.internal.infer.HeadScope;
import io.dstream.sources.internal.io.InputSnapshot;
import org.jspecify.annotations.Nullable;

/** What a source remembers between runs, for as long as its files stay the same. Any thread may use it. */
public final class JsonlKnowledge {
    private final JsonlOptions options;
    private @Nullable JsonlFindings remembered;

    public JsonlKnowledge(JsonlOptions options) {
        this.options = options;
    }

    /** Returns findings that hold for at least so many rows of the inputs as they are now. */
    synchronized JsonlFindings ofFirst(long rows, Run run) {
        InputSnapshot inputs = InputSnapshot.asTheyAre(options.inputs());
        if (remembered == null
                || remembered.rows() < rows
                || !remembered.inputs().equals(inputs)) {
            remembered = HeadScope.survey(inputs, rows, first -> JsonlSurvey.find(inputs, options, first, run));
        }
        return remembered;
    }
}
