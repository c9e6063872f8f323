package io.dstream.transforms.asof;

import io.dstream.Source;
import io.dstream.transforms.step.OtherTable;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.window.Reach;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which right row {@code Pipeline.asofJoin} takes for each left one. Immutable: each method returns a new value. */
public final class AsOf implements Serializable {
    private static final long serialVersionUID = 1;

    private final String on;
    private final String rightOn;

    @SuppressWarnings("serial") // The lists of List.of are serializable.
    private final List<String> keys;

    private final Match match;
    private final @Nullable String matchedColumn;

    private AsOf(String on, String rightOn, List<String> keys, Match match, @Nullable String matchedColumn) {
        this.on = on;
        this.rightOn = rightOn;
        this.keys = keys;
        this.match = match;
        this.matchedColumn = matchedColumn;
    }

    /** Takes the last right row at or before the left one, in a column of times or numbers that both tables have. */
    public static AsOf on(String column) {
        return new AsOf(column, column, List.of(), new Match(false, false, null), null);
    }

    /** Gives another name for the times of the right table. */
    public AsOf rightOn(String column) {
        return new AsOf(on, column, keys, match, matchedColumn);
    }

    /** Takes only a right row with the same keys, none of them null. */
    public AsOf by(String... columns) {
        return new AsOf(on, rightOn, List.of(columns), match, matchedColumn);
    }

    /** Takes the first right row at or after the left one instead. */
    public AsOf forward() {
        return with(new Match(true, match.isStrict(), match.within()));
    }

    /** Passes over right rows at the very same time. */
    public AsOf strict() {
        return with(new Match(match.isForward(), true, match.within()));
    }

    /** Takes no row that is further away than this. */
    public AsOf within(Duration distance) {
        return with(new Match(match.isForward(), match.isStrict(), Reach.of(distance)));
    }

    /** Does what {@link #within(Duration)} does, given a duration such as {@code 5m}, or a number for numbers. */
    public AsOf within(String distance) {
        return with(new Match(match.isForward(), match.isStrict(), Reach.parse(distance)));
    }

    /** Adds a last column with the time of the row that was taken, which is null if there was none. */
    public AsOf matchedColumn(String name) {
        return new AsOf(on, rightOn, keys, match, name);
    }

    private AsOf with(Match other) {
        return new AsOf(on, rightOn, keys, other, matchedColumn);
    }

    /** Returns the step that joins with a table in this way. */
    public Step toStep(Source right) {
        return new AsOfJoin(new OtherTable(right), on, rightOn, keys, match, matchedColumn);
    }
}
