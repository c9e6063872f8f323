package io.dstream.sources.csv.internal.scan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.Guess;
import io.dstream.internal.exec.RunContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A CSV source within one run: the types that the run was planned on, and whether they have held. */
public final class CsvRun implements Guess {
    final CsvFindings findings;
    public final Schema schema;
    final Run run;

    private final CsvKnowledge knowledge;
    private final List<Request> requests = new ArrayList<>();
    private final List<CsvScan> openScans = new ArrayList<>();
    private CsvFindings settled;
    private boolean failedWhateverTheTypes;

    public CsvRun(CsvKnowledge knowledge, Run run) {
        this.knowledge = knowledge;
        this.run = run;
        this.findings = knowledge.current(run);
        this.schema = findings.schema(run);
        this.settled = findings;
        RunContext.of(run).relyOn(this);
    }

    public Dstream scan(Request request) {
        CsvScan scan = new CsvScan(this, request);
        requests.add(request);
        openScans.add(scan);
        return scan;
    }

    /** Lets go of a closed scan, and so of its buffers. */
    void forget(CsvScan scan) {
        openScans.remove(scan);
    }

    /** Returns the columns of the files that a scan must read: those asked for, and those that decide what rows and columns there are. */
    BitSet columnsRead(Request request) {
        BitSet read = request.columns().get(0, findings.visibleColumns());
        read.set(findings.visibleColumns(), findings.columns.size());
        read.or(findings.checked());
        return read;
    }

    /** Prepares for the first row of a scan. */
    void beforeReading(Request request) {
        BitSet read = columnsRead(request);
        if (request.limit() == Request.NO_LIMIT && findings.isTentativeOf(read)) {
            run.confirmGuesses();
        }
        if (isSpooled() && !run.mayReset() && requests.size() == 1 && findings.isCertainOf(read)) {
            // Another source's wrong guess would call for a second pass too.
            run.confirmGuesses();
            findings.columns.files.forEach(file -> file.input().expectLastPass());
        }
    }

    boolean isSpooled() {
        return findings.columns.files.stream().anyMatch(file -> file.input().isSpooled());
    }

    void afterWholePass(Request request) {
        if (request.limit() == Request.NO_LIMIT) {
            knowledge.confirm(findings, columnsRead(request));
        }
    }

    /** Spares the pass that would only run into the same fault. */
    void failedWhateverTheTypes() {
        failedWhateverTheTypes = true;
    }

    @Override
    public boolean holdsForColumnsInUse() {
        if (failedWhateverTheTypes) {
            return true;
        }
        for (CsvScan scan : openScans) {
            scan.readAhead();
        }
        return requests.stream().allMatch(request -> holds(columnsRead(request), request.limit()));
    }

    @Override
    public boolean holdsForAllColumns() {
        return holds(findings.all(), Request.NO_LIMIT);
    }

    private boolean holds(BitSet columns, long limit) {
        settled = knowledge.settle(findings, columns, limit, run);
        return settled.readsAlike(findings, columns);
    }

    /** Tells whether the reading of a column is known to hold for all rows, once the guesses are confirmed. */
    boolean isCertainOf(int column) {
        BitSet one = new BitSet();
        one.set(column);
        return settled.isCertainOf(one);
    }
}
