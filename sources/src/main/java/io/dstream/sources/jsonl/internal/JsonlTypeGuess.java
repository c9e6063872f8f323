package io.dstream.sources.jsonl.internal;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.infer.FindingsCache;
import io.dstream.sources.internal.infer.TypeGuess;
import java.util.BitSet;

/**
 * A source within one run, which is planned on the first rows. Any line may bring a new column, so a scan first surveys
 * as many rows as it will read.
 */
public final class JsonlTypeGuess extends TypeGuess<JsonlFindings> {
    public final Schema schema;

    private boolean hasScans;

    /** Spares the survey that would only run into the same fault. */
    private boolean hasFailed;

    public JsonlTypeGuess(FindingsCache<JsonlFindings> cache, Run run) {
        super(cache, run);
        if (planned.rows() != Request.NO_LIMIT && !RunContext.of(run).relyOnNames(this)) {
            settled = cache.settle(planned, keys(), Request.NO_LIMIT, run);
            planned = settled;
        }
        this.schema = settled.typing().withCaveats(settled.schema(), run);
    }

    public Dstream scan(Request request) {
        hasScans = true;
        if (!holdsFor(request.limit())) {
            // The driver plans again, unless output has begun.
            throw new DataException(Messages.aboutFile(
                    planned.inputs().list().get(0).name(),
                    " has other keys or types further down than at its start. Ask for its schema first."));
        }
        return MorselScan.of(new JsonlScan(settled, request), run);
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

        if (settled.rows() >= rows || hasFailed) {
            return settled.readsAlike(planned, keys());
        }
        hasFailed = true;
        boolean holds = holds(keys(), rows);
        hasFailed = false;
        return holds;
    }

    private BitSet keys() {
        BitSet keys = new BitSet();
        keys.set(0, planned.keys().size());
        return keys;
    }
}
