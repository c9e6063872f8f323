package io.dstream.stats.internal.fit;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.internal.exec.RunContext;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fit of one group. It keeps its notices and any failure for its turn, so that neither depends on the threads. */
final class GroupFit<R> implements PendingFit<R> {
    final Chunk firstRow;
    final List<Diagnostic> notices = new ArrayList<>();

    private final RunContext run;
    private @Nullable PendingFit<R> pending;
    private @Nullable DstreamException failure;

    /** Reads the rows of the group. */
    GroupFit(RowsByGroup.Group group, RegressionFitter<R> fitter, Run run) {
        this.firstRow = group.firstRow();
        this.run = RunContext.of(run);
        try {
            pending = this.run.divertingNotices(notices, () -> fitter.begin(group, run));
        } catch (RowException bad) {
            failure = group.located(bad);
        } catch (DstreamException refusal) {
            // A refusal comes after the last row. Any other failure of the rows is thrown again by this.
            if (group.next()) {
                throw refusal;
            }
            failure = refusal;
        }
    }

    /** Tells whether the reading stopped within the group, so that no other can follow. */
    boolean hasBadRow() {
        return pending == null && failure instanceof RowException;
    }

    @Override
    public void solve() {
        try {
            if (pending != null) {
                pending.solve();
            }
        } catch (DataException refusal) {
            failure = refusal;
        }
    }

    @Override
    public R finish() {
        if (failure != null) {
            throw failure;
        }
        return run.divertingNotices(notices, Objects.requireNonNull(pending)::finish);
    }

    @Override
    public void close() {
        if (pending != null) {
            pending.close();
        }
    }
}
