package io.dstream.sources.jsonl.internal;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.infer.FindingsCache;
import io.dstream.sources.internal.infer.TypeGuess;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A source within one run, which is planned on the first rows. A scan of all rows checks that guess as it goes: that there are
 * no other keys, and that the values which it reads would leave their types as they are. The first doubt calls for a survey.
 */
public final class JsonlTypeGuess extends TypeGuess<JsonlFindings> {
    public final Schema schema;
    private final List<Request> requests = new ArrayList<>();
    private final List<JsonlScan> openScans = new ArrayList<>();

    /** Spares the survey that would only run into the same fault. */
    private boolean hasFailed;

    public JsonlTypeGuess(FindingsCache<JsonlFindings> cache, Run run) {
        super(cache, run);
        if (!planned.holdFor(keys(), Request.NO_LIMIT) && !RunContext.of(run).relyOnNames(this)) {
            settled = known.settle(keys(), Request.NO_LIMIT, run);
            planned = settled;
        }
        this.schema = settled.types().withCaveats(settled.schema(), run);
    }

    public Dstream scan(Request asked) {
        Request request = planned.options().widen(asked);
        requests.add(request);
        // Rows that have not been seen may be empty, which leaves a wide table little room for the text of a block.
        if (request.limit() != Request.NO_LIMIT
                || !run.reliesOnGuesses()
                || blocks(request).isCramped()) {
            settle(request);
        }
        JsonlScan scan = new JsonlScan(this, settled, blocks(request), request);
        openScans.add(scan);
        return scan.rows;
    }

    private JsonlBlockFactory blocks(Request request) {
        return JsonlBlockFactory.of(
                settled.inputs(), settled.options(), settled.expansion(keysRead(request), request.limit()), run);
    }

    /** Surveys the rows of a scan unless they are known, and throws if the guess was wrong. */
    void settle(Request request) {
        if (!holdsFor(keysRead(request), request.limit())) {
            // The driver plans again, unless output has begun.
            throw new DataException(Messages.aboutFile(
                    planned.inputs().list().get(0).name(),
                    " has other keys or types further down than at its start. Ask for its schema first."));
        }
    }

    /** Tells whether the guess is yet to be checked for a scan. */
    boolean isOpenFor(Request request) {
        return !settled.holdFor(keysRead(request), request.limit());
    }

    /** Hears that a scan has come to the end without a doubt that was left open. */
    void afterWholePass(Request request) {
        if (isOpenFor(request)) {
            known.update(latest -> latest.confirming(planned, keysRead(request)));
            settled = settled.confirming(planned, keysRead(request));
        }
    }

    /** Lets go of a closed scan, and so of its buffers. */
    void forget(JsonlScan scan) {
        openScans.remove(scan);
    }

    @Override
    public boolean holdsForColumnsInUse() {
        if (requests.isEmpty()) {
            return holdsForAllColumns();
        }
        List.copyOf(openScans).forEach(JsonlScan::readAhead);
        boolean allMatter = RunContext.of(run).reliesOnAllTypes();
        return requests.stream().allMatch(request -> holdsFor(allMatter ? keys() : keysRead(request), request.limit()));
    }

    @Override
    public boolean holdsForAllColumns() {
        return holdsFor(keys(), Request.NO_LIMIT);
    }

    private boolean holdsFor(BitSet columns, long rows) {
        if (settled.holdFor(columns, rows) || hasFailed) {
            return settled.readsAlike(planned, columns);
        }
        hasFailed = true;
        boolean holds = holds(columns, rows);
        hasFailed = false;
        return holds;
    }

    private BitSet keysRead(Request request) {
        return request.columns().get(0, planned.keys().size());
    }

    private BitSet keys() {
        BitSet keys = new BitSet();
        keys.set(0, planned.keys().size());
        return keys;
    }
}
