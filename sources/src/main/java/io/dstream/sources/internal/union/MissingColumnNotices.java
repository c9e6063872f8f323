package io.dstream.sources.internal.union;

import io.dstream.Run;
import io.dstream.internal.exec.RunContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** Knows, for one run, which of the columns that a file lacks are filled after it is read, and so need no notice. */
public final class MissingColumnNotices {
    private final List<BiPredicate<String, String>> fillers = new ArrayList<>();

    private MissingColumnNotices() {}

    public static MissingColumnNotices in(Run run) {
        return RunContext.of(run)
                .stateOf(MissingColumnNotices.class, MissingColumnNotices.class, MissingColumnNotices::new);
    }

    /** Takes what tells, by the names of a file and a column, whether it fills that. */
    public void addFiller(BiPredicate<String, String> fills) {
        fillers.add(fills);
    }

    /** Returns those of the columns that a file lacks which stay null. */
    public List<String> unfilled(String file, List<String> lacking) {
        return lacking.stream()
                .filter(column -> fillers.stream().noneMatch(filler -> filler.test(file, column)))
                .toList();
    }
}
