package io.dstream.transforms.internal.operator.join;

import io.dstream.Run;
import io.dstream.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;

/** Counts the left rows that a join drops or multiplies, which is how a wrong key shows. */
final class MatchCounts {
    private long rows;
    private long unmatched;
    private long multiplied;

    void count(int[] firstMatches, int size, JoinHashTable table) {
        int missing = 0;
        for (int row = 0; row < size; row++) {
            missing += firstMatches[row] >>> 31;
        }
        for (int row = 0; !table.hasUniqueKeys() && row < size; row++) {
            multiplied += firstMatches[row] != JoinHashTable.NONE && table.next(firstMatches[row]) != JoinHashTable.NONE
                    ? 1
                    : 0;
        }
        rows += size;
        unmatched += missing;
    }

    void clear() {
        rows = 0;
        unmatched = 0;
        multiplied = 0;
    }

    void report(JoinType joinType, Run run) {
        List<String> effects = new ArrayList<>();
        if (unmatched > 0 && !joinType.keepsUnmatchedLeft()) {
            effects.add("dropped " + unmatched + " with no match");
        }
        if (multiplied > 0) {
            effects.add("repeated " + multiplied + " with several matches");
        }
        if (joinType.pairsRows() && !effects.isEmpty()) {
            run.notice("Of " + Messages.count(rows, "left row") + ", join " + String.join(" and ", effects) + ".");
        }
    }
}
