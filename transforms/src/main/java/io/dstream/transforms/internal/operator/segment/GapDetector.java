package io.dstream.transforms.internal.operator.segment;

import io.dstream.Column;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.Timeline;

/** Finds, across chunks, the rows that follow a pause beyond the reach of a timeline. */
final class GapDetector {
    /** The bit of a row's mark that says that a key changes there, so that time starts afresh. */
    static final long NEW_KEY = 1;

    private static final long AFTER_PAUSE = 2;

    private final Timeline timeline;
    private boolean hasLatest;
    private long latest;

    GapDetector(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Marks the rows after a pause, and returns the first at which time runs backward, or else the column's size. */
    int mark(Column times, long[] marks) {
        for (int row = 0; row < times.size(); row++) {
            hasLatest &= (marks[row] & NEW_KEY) == 0;
            if (!Timeline.isMissing(times, row)) {
                long time = Ordinals.of(times, row);
                if (hasLatest && time < latest) {
                    return row;
                }
                marks[row] |= hasLatest && timeline.isBeyondReach(latest, time) ? AFTER_PAUSE : 0;
                latest = time;
                hasLatest = true;
            }
        }
        return times.size();
    }

    void forget() {
        hasLatest = false;
    }
}
