package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the left rows that a join drops or multiplies, which is how a wrong key shows. Any thread may count. */
final class MatchCounts {
    private long rows;
    private long unmatched;
    private long multiplied;
    private long lastSegment;

    /** The first of the spilled left rows for which the condition has failed. */
    private @Nullable RowException failure;

    /** Counts some left rows, of which so many have no match, and so many have several. */
    synchronized void add(Chunk lefts, int withNone, int withSeveral) {
        rows += lefts.size();
        unmatched += withNone;
        multiplied += withSeveral;
        if (lefts.schema().isSegmented()) {
            lastSegment = Math.max(lastSegment, lefts.segments().raw(lefts.size() - 1));
        }
    }

    /** Returns a number for a segment after those of all left rows. */
    synchronized long nextSegment() {
        return lastSegment + 1;
    }

    synchronized void noteFailure(@Nullable RowException bad) {
        failure = failure == null || (bad != null && bad.row() < failure.row()) ? bad : failure;
    }

    /** Returns how many of so many left rows come before any for which the condition has failed. */
    synchronized long goodRows(long all) {
        return failure == null ? all : Math.min(failure.row(), all);
    }

    synchronized @Nullable RowException failure() {
        return failure;
    }

    synchronized void clear() {
        failure = null;
        rows = 0;
        unmatched = 0;
        multiplied = 0;
    }

    /**
     * If the plan has dropped rows early for the sake of later steps, the counts are not those of the join as written, so it gives
     * none. A left row whose matches may be among those rows is then no sign of a wrong key.
     */
    synchronized void report(JoinType joinType, PlanHints hints, Run run) {
        boolean hasAllRight = !hints.isFilteredEarly(PlanHints.RIGHT);
        boolean areExact = hasAllRight && !hints.isFilteredEarly(PlanHints.LEFT);
        List<String> effects = new ArrayList<>();
        if (unmatched > 0 && !joinType.keepsUnmatchedLeft() && hasAllRight) {
            effects.add("dropped " + (areExact ? unmatched : "some") + " with no match");
        }
        if (multiplied > 0) {
            effects.add("repeated " + (areExact ? multiplied : "some") + " with several matches");
        }
        if (joinType.pairsRows() && !effects.isEmpty()) {
            run.notice("Of " + (areExact ? Messages.count(rows, "left row") : "the left rows") + ", join "
                    + String.join(" and ", effects) + ".");
        }
    }
}
