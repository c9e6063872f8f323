package io.dstream.transforms.internal.operator.segment;

import io.dstream.Column;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.Timeline;

/** Finds the rows that follow a pause beyond the reach of a timeline. */
final class GapDetector {
    /** The bit of a row's mark that says that a key changes there, so that time starts afresh. */
    static final long NEW_KEY = 1;

    static final long AFTER_PAUSE = 2;

    private final Timeline timeline;
    private boolean hasLatest;
    private long latest;
    private boolean keyHasChanged;
    private int firstTime = -1;

    GapDetector(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Marks the rows after a pause, and returns the first at which time runs backward, or else the column's size. */
    int mark(Column times, long[] marks) {
        for (int row = 0; row < times.size(); row++) {
            if ((marks[row] & NEW_KEY) != 0) {
                hasLatest = false;
                keyHasChanged = true;
            }
            if (!Timeline.isMissing(times, row)) {
                long time = Ordinals.of(times, row);
                if (isBackward(time)) {
                    return row;
                }
                marks[row] |= isAfterPause(time) ? AFTER_PAUSE : 0;
                firstTime = hasLatest || keyHasChanged ? firstTime : row;
                latest = time;
                hasLatest = true;
            }
        }
        return times.size();
    }

    boolean isBackward(long time) {
        return hasLatest && time < latest;
    }

    boolean isAfterPause(long time) {
        return hasLatest && timeline.isBeyondReach(latest, time);
    }

    /** Returns the one marked row whose time may follow one that this has not seen, or -1. */
    int firstTimeOfFirstKey() {
        return firstTime;
    }

    /** Goes on to the end of the rows that another has marked, which follow its own. */
    void moveTo(GapDetector later) {
        if (later.hasLatest || later.keyHasChanged) {
            hasLatest = later.hasLatest;
            latest = later.latest;
        }
    }

    void forget() {
        hasLatest = false;
        keyHasChanged = false;
        firstTime = -1;
    }
}
