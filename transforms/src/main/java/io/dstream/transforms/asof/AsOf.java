package io.dstream.transforms.asof;

import io.dstream.Source;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.asof.AsOfDirection;
import io.dstream.transforms.internal.operator.asof.AsOfDirection.Way;
import io.dstream.transforms.internal.operator.asof.AsOfJoinStep;
import io.dstream.transforms.step.Step;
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

    private final AsOfDirection match;
    private final @Nullable String matchedColumn;
    private final String prefix;

    private AsOf(
            String on,
            String rightOn,
            List<String> keys,
            AsOfDirection match,
            @Nullable String matchedColumn,
            String prefix) {
        this.on = on;
        this.rightOn = rightOn;
        this.keys = keys;
        this.match = match;
        this.matchedColumn = matchedColumn;
        this.prefix = prefix;
    }

    /** Takes the last right row at or before the left one, in a column of times or numbers that both tables have. */
    public static AsOf on(String column) {
        return new AsOf(column, column, List.of(), new AsOfDirection(Way.BACKWARD, false, null), null, "");
    }

    /** Gives another name for the times of the right table. */
    public AsOf rightOn(String column) {
        return new AsOf(on, column, keys, match, matchedColumn, prefix);
    }

    /** Takes only a right row with the same keys, none of them null. */
    public AsOf by(String... columns) {
        return new AsOf(on, rightOn, List.of(columns), match, matchedColumn, prefix);
    }

    /** Takes the first right row at or after the left one instead. */
    public AsOf forward() {
        return with(new AsOfDirection(Way.FORWARD, match.isStrict(), match.within()));
    }

    /** Takes the nearer of the rows on either side instead, or the earlier if they are as near. */
    public AsOf nearest() {
        return with(new AsOfDirection(Way.NEAREST, match.isStrict(), match.within()));
    }

    /** Passes over right rows at the very same time. */
    public AsOf strict() {
        return with(new AsOfDirection(match.way(), true, match.within()));
    }

    /** Takes no row that is further away than this. */
    public AsOf within(Duration distance) {
        return with(new AsOfDirection(match.way(), match.isStrict(), Distance.of(distance)));
    }

    /** Does what {@link #within(Duration)} does, given a duration such as {@code 5m}, or a number for numbers. */
    public AsOf within(String distance) {
        return with(new AsOfDirection(match.way(), match.isStrict(), Distance.parse(distance)));
    }

    /** Adds a last column with the time of the row that was taken, which is null if there was none. */
    public AsOf matchedColumn(String name) {
        return new AsOf(on, rightOn, keys, match, name, prefix);
    }

    /** Puts a text before the name of each column that is taken from the right table. */
    public AsOf prefix(String text) {
        return new AsOf(on, rightOn, keys, match, matchedColumn, text);
    }

    private AsOf with(AsOfDirection other) {
        return new AsOf(on, rightOn, keys, other, matchedColumn, prefix);
    }

    /** Returns the step that joins with a table in this way. */
    public Step toStep(Source right) {
        return new AsOfJoinStep(new OtherTable(right), on, rightOn, keys, match, matchedColumn, prefix);
    }
}
