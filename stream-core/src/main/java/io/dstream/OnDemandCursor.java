package io.dstream;

import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.RunContext;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that leaves out the {@linkplain Source#deferrableColumns deferrable columns} until user code asks for them.
 *
 * <p>To add a column, it starts another run, which skips to the chunk at hand. A loop mostly asks for all that it needs in its
 * first chunks, where that costs next to nothing. Further on, all columns are added at once, so rows are skipped only once.
 */
final class OnDemandCursor implements Dstream {
    private static final int MOST_ROWS_SKIPPED_AGAIN = 1 << 16;
    private static final int MOST_COLUMNS_ADDED_ALONE = 8;

    private final Source source;
    private final Chunk view;
    private Pass pass;
    private int columnsAdded;

    /** Whether the schema of the view is true of the columns that are left out too. Until then, only their names are. */
    private boolean knowsAllTypes;

    /** Whether the type of some column may have taken a pass over the source. */
    private boolean hasSurveyed;

    private long rowsBefore;

    /** Whether the columns of the view are the pass's own views, which it moves along. */
    private boolean viewFollowsPass;

    /** What went wrong in adding a column, which is repeated until a reset. */
    private @Nullable Throwable failure;

    private boolean isClosed;

    /** A run that gives some of the columns. */
    private record Pass(Cursor rows, BitSet columns, Run run) {
        static Pass of(Source source, BitSet columns, Run run) {
            return new Pass(new Cursor(Driver.ownedScan(source, columns, run), source.chunkSize(), run), columns, run);
        }

        boolean hasAllColumns() {
            return columns.cardinality() == rows.numVar();
        }
    }

    private OnDemandCursor(Source source, Pass pass) {
        this.source = source;
        this.pass = pass;
        this.hasSurveyed = !pass.columns.isEmpty();
        this.view = new Chunk(pass.rows.schema(), new Column[pass.rows.numVar() + 1], 0);
        view.supplier = this;
    }

    /** Opens a cursor for user code, which is a plain one if no column is deferrable. */
    static Dstream open(Source source) {
        Pass first = Driver.start(source.settings(), run -> {
            run.expectResets();
            BitSet columns = Request.allColumns(source.draftSchema(run));
            columns.andNot(source.deferrableColumns(run));
            return Pass.of(source, columns, run);
        });
        return first.hasAllColumns() ? first.rows : new OnDemandCursor(source, first);
    }

    @Override
    public synchronized Schema schema() {
        if (!knowsAllTypes) {
            view.schema = Driver.trueSchema(source, source.settings().withNotices(notice -> {}));
            knowsAllTypes = true;
        }
        return view.schema;
    }

    @Override
    public List<String> names() {
        return view.schema.names();
    }

    @Override
    public int numVar() {
        return view.schema.size();
    }

    @Override
    public boolean next() {
        requireNoFailure();
        rowsBefore += view.size;
        view.size = 0;
        if (!pass.rows.next()) {
            return false;
        }
        Chunk rows = pass.rows.chunk();
        view.size = rows.size;
        if (!viewFollowsPass) {
            System.arraycopy(rows.columns, 0, view.columns, 0, view.columns.length);
            viewFollowsPass = true;
        }
        return true;
    }

    @Override
    public Chunk chunk() {
        requireChunk();
        return view;
    }

    private void requireChunk() {
        requireNoFailure();
        pass.rows.chunk();
    }

    private void requireNoFailure() {
        if (failure != null && !isClosed) {
            throw Failures.rethrow(failure);
        }
    }

    /** Puts a column into the chunk at hand. Several threads may be reading that. */
    synchronized void supply(int position) {
        if (view.columns[position] != null) {
            return;
        }
        if (rowsBefore > MOST_ROWS_SKIPPED_AGAIN || ++columnsAdded > MOST_COLUMNS_ADDED_ALONE) {
            supplyAll();
            return;
        }
        BitSet columns = (BitSet) pass.columns.clone();
        columns.set(position);
        // Values that are no text could yet prove to be. One more pass settles that for all columns that may follow.
        boolean needsSurvey = view.schema.field(position).type().kind() != Type.Kind.STRING;
        restart(columns, needsSurvey && hasSurveyed);
        hasSurveyed |= needsSurvey;
    }

    /** Does the same for all columns. */
    synchronized void supplyAll() {
        if (!pass.hasAllColumns()) {
            restart(Request.allColumns(view.schema), false);
        }
    }

    private void restart(BitSet columns, boolean settlesAllTypes) {
        requireChunk();
        try {
            // This frees what the old pass has read ahead. Its buffers stay as they are, for the columns that were
            // handed out.
            pass.rows.reset();
            if (settlesAllTypes) {
                schema();
            }
            replacePass(columns);
            view.takeAbsentColumnsFrom(pass.rows.moveTo(rowsBefore, view.size));
        } catch (Throwable thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    private void replacePass(BitSet columns) {
        Pass old = pass;
        Pass wider = Driver.startInPlaceOf(old.run, run -> {
            RunContext.of(run).repeatNoNoticeOf(old.run);
            run.expectResets();
            return Pass.of(source, columns, run);
        });
        try {
            // A new run takes a file as it is now, and only the old one can tell whether that has changed.
            old.rows.reset();
            old.rows.close();
        } catch (Throwable thrown) {
            wider.rows.close();
            throw thrown;
        }
        pass = wider;
        viewFollowsPass = false;
        view.schema = wider.rows.schema();
        knowsAllTypes |= wider.hasAllColumns();
    }

    @Override
    public void reset() {
        failure = null;
        rowsBefore = 0;
        view.size = 0;
        pass.rows.reset();
    }

    @Override
    public long numObs() {
        return pass.rows.numObs();
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        pass.rows.close();
    }
}
