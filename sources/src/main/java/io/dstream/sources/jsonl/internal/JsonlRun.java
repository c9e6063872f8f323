package io.dstream.sources.jsonl.internal;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.Inference;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.Guess;
import io.dstream.sources.internal.io.TextErrors;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A source within one run, which is planned on the first rows. Any line may bring a new column, so a scan first surveys
 * as many rows as it will read.
 */
public final class JsonlRun implements Guess {
    private static final int FIRST_ROWS = 10_000;

    public final Schema schema;

    private final JsonlFindings planned;

    private final JsonlKnowledge knowledge;
    private final Run run;
    private JsonlFindings known;
    private boolean hasScans;

    /** Spares the survey that would only run into the same fault. */
    private boolean hasFailed;

    public JsonlRun(JsonlKnowledge knowledge, Run run) {
        this.knowledge = knowledge;
        this.run = run;
        this.known = knowledge.ofFirst(FIRST_ROWS, run);
        if (known.rows() != Request.NO_LIMIT && !Driver.relyOnNames(run, this)) {
            known = knowledge.ofFirst(Request.NO_LIMIT, run);
        }
        this.planned = known;
        this.schema = known.typing().withCaveats(known.schema(), run);
    }

    public Dstream scan(Request request) {
        hasScans = true;
        if (!holdsFor(request.limit())) {
            // The driver plans again, unless output has begun.
            throw TextErrors.of(
                    known.inputs().list().get(0).name(),
                    " has other keys or types further down than at its start. Ask for its schema first.");
        }
        return new JsonlScan(known, request);
    }

    @Override
    public boolean holdsForColumnsInUse() {
        return holdsFor(hasScans ? 0 : Request.NO_LIMIT);
    }

    @Override
    public boolean holdsForAllColumns() {
        return holdsFor(Request.NO_LIMIT);
    }

    private boolean holdsFor(long rows) {
        if (known.rows() < rows && !hasFailed) {
            hasFailed = true;
            known = knowledge.ofFirst(rows, run);
            hasFailed = false;
        }
        List<Field> found = known.keys();
        List<Field> guessed = planned.keys();
        return found.equals(guessed)
                && IntStream.range(0, found.size())
                        .allMatch(key -> Inference.isUntyped(found.get(key)) == Inference.isUntyped(guessed.get(key)));
    }
}
