package io.dstream.internal.exec;

import io.dstream.Run;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The streams of a run that must see all their rows even if their reader stops early, such as a check or a second output. The
 * run completes them before it commits anything.
 */
public final class FullPasses {
    /** One such stream. */
    public interface Pass {
        /** Reads the rows that its reader has left. */
        void readToEnd();

        /** Does what cannot be undone, once all passes have ended well. */
        void commit();
    }

    private final List<Pass> open = new ArrayList<>(0);
    private final Deque<Pass> started = new ArrayDeque<>(0);
    private final Deque<Pass> ended = new ArrayDeque<>(0);

    public static FullPasses of(Run run) {
        return RunContext.of(run).fullPasses;
    }

    /** Takes note of a pass, after those that it reads. */
    public void add(Pass pass) {
        open.add(pass);
    }

    /** Hears that a pass is about to ask for its first rows. */
    public void start(Pass pass) {
        started.add(pass);
    }

    /** Drops them all, in a run that only looks at the columns. */
    void skip() {
        open.clear();
    }

    /**
     * Reads what is left, and tells whether any pass has yet to commit. A pass starts before those that it reads. So in this order
     * none takes rows that another has yet to see.
     */
    boolean readToEnd() {
        while (!open.isEmpty()) {
            Pass pass = started.isEmpty() ? open.get(open.size() - 1) : started.element();
            pass.readToEnd();
            started.remove(pass);
            open.remove(pass);
            ended.add(pass);
        }
        return !ended.isEmpty();
    }

    void complete(Run run) {
        if (readToEnd()) {
            run.confirmGuesses();
        }
        while (!ended.isEmpty()) {
            ended.remove().commit();
        }
    }
}
