package io.dstream.sources.csv.internal.scan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.internal.infer.FindingsCache;
import io.dstream.sources.internal.infer.TypeGuess;
import io.dstream.sources.internal.union.ExpectedColumns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A CSV source within one run: the types that the run was planned on, and whether they have held. */
public final class CsvTypeGuess extends TypeGuess<CsvFindings> {
    private static final int SAMPLES_WORTH_DEFERRING = 64;

    /** Allows for compression, and for rows that are longer than those of the sample. */
    private static final int SPREAD_OF_CHUNK_BYTES = 8;

    public final Schema schema;

    private final List<Request> requests = new ArrayList<>();
    private final List<CsvScan> openScans = new ArrayList<>();

    private boolean failedWhateverTheTypes;

    public CsvTypeGuess(FindingsCache<CsvFindings> cache, Run run) {
        super(cache, run);
        this.schema = planned.schema(run);

        RunContext.of(run).relyOn(this);
        Schema expected = planned.columns.options.expected;
        if (expected != null) {
            ExpectedColumns.requireNames(
                    expected,
                    schema.names().subList(0, planned.visibleColumns()),
                    planned.columns.files.get(0).input().name());
        }
    }

    public long estimatedRows() {
        return planned.estimatedRows;
    }

    /**
     * Returns the columns whose types are inferred, since only a declared type can fail. Small files gain nothing, pipes and bad
     * rows must be read in one run, and long rows are cut into chunks by the size of all their text.
     */
    public BitSet deferrableColumns() {
        CsvOptions options = planned.columns.options;
        long bytes = planned.columns.inputs.size();
        BitSet inferred = new BitSet();
        if (bytes > (long) SAMPLES_WORTH_DEFERRING * options.sampleSize
                && !planned.columns.inputs.hasPipes()
                && options.badRows == null
                && options.expected == null
                && (double) bytes * options.chunkSize * SPREAD_OF_CHUNK_BYTES
                        < (double) MemoryBudget.of(run).chunk() * planned.estimatedRows) {
            for (int column = 0; column < planned.visibleColumns(); column++) {
                ColumnFormat format = planned.formats.get(column);
                inferred.set(column, !format.declared() || format.isText());
            }
        }
        return inferred;
    }

    public Dstream scan(Request asked) {
        Request request = planned.columns.options.widen(asked);
        CsvScan scan = new CsvScan(this, request);
        requests.add(request);
        openScans.add(scan);
        return scan.rows;
    }

    /** Lets go of a closed scan, and so of its buffers. */
    void forget(CsvScan scan) {
        openScans.remove(scan);
    }

    /** Returns the columns of the files that a scan must read: those asked for, and those that decide what rows and columns there are. */
    BitSet columnsRead(Request request) {
        BitSet read = request.columns().get(0, planned.visibleColumns());
        read.set(planned.visibleColumns(), planned.columns.size());
        read.or(planned.checked());
        if (RunContext.of(run).reliesOnAllTypes()) {
            read.or(planned.uncertain(planned.all()));
        }
        return read;
    }

    /** Prepares for the first row of a scan. */
    void beforeReading(Request request) {
        BitSet read = columnsRead(request);
        if (request.limit() == Request.NO_LIMIT && planned.isTentativeOf(read)) {
            run.confirmGuesses();
        }
        if (isSpooled() && !run.mayReset() && requests.size() == 1 && planned.isCertainOf(read)) {
            // Another source's wrong guess would call for a second pass too.
            run.confirmGuesses();
            planned.columns.files.forEach(file -> file.input().expectLastPass());
        }
    }

    boolean isSpooled() {
        for (CsvFile file : planned.columns.files) {
            if (file.input().isSpooled()) {
                return true;
            }
        }
        return false;
    }

    void afterWholePass(Request request) {
        if (request.limit() == Request.NO_LIMIT) {
            known.update(latest -> latest.confirmed(planned, columnsRead(request)));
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
        for (CsvScan scan : List.copyOf(openScans)) {
            scan.readAhead();
        }
        for (Request request : requests) {
            if (!holds(columnsRead(request), request.limit())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean holdsForAllColumns() {
        return holds(planned.all(), Request.NO_LIMIT);
    }

    /** Tells whether the format of a column is known to hold for all rows, once the guesses are confirmed. */
    boolean isCertainOf(int column) {
        BitSet one = new BitSet();
        one.set(column);
        return settled.isCertainOf(one);
    }
}
