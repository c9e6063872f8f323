package io.dstream.sources.internal.infer;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.TimeParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells which types hold a date or a time, in the lowest byte of some traits. Those of a column are what all its values share. */
public final class DateTraits {
    private static final int DATE = 1;
    private static final int TIMESTAMP = 1 << 1;
    public static final int INSTANT = 1 << 3;
    private static final int NO_OFFSET = 1 << 5;
    private static final int OFFSET = 1 << 6;

    /** It is not on 9999-12-31, which stands for a time that never comes. */
    private static final int FINITE = 1 << 7;

    /** A column has one of these if all its times have an offset, or none does. */
    public static final int ALIKE_IN_OFFSET = NO_OFFSET | OFFSET;

    /** In order of preference. A bit stands for each. */
    private static final List<Type> TYPES = List.of(
            Type.DATE,
            Type.TIMESTAMP,
            Type.TIMESTAMP.withUnit(TickUnit.NANOS),
            Type.INSTANT,
            Type.INSTANT.withUnit(TickUnit.NANOS));

    private DateTraits() {}

    /** Returns the traits of the latest time that was parsed, given whether a date would hold it if it has no clock. */
    public static int of(TimeParser time, boolean mayBeDate) {
        int micros = time.hasOffset() ? INSTANT : TIMESTAMP;
        return (mayBeDate && !time.hasClock() ? DATE : 0)
                | (TickUnit.MICROS.holds(time.epochSecond(), time.nanos()) ? micros : 0)
                | (TickUnit.NANOS.holds(time.epochSecond(), time.nanos()) ? micros << 1 : 0)
                | (time.hasOffset() ? OFFSET : NO_OFFSET)
                | (time.isEndOfTime() ? 0 : FINITE);
    }

    /** Returns the preferred type that holds the values, if need be cut to microseconds, or null if none does. */
    public static @Nullable Type type(int traits) {
        if (mustBeCut(traits)) {
            return (traits & OFFSET) != 0 ? Type.INSTANT : Type.TIMESTAMP;
        }
        int best = Integer.numberOfTrailingZeros(traits);
        return best < TYPES.size() ? TYPES.get(best) : null;
    }

    /** Tells whether dates have nanoseconds beside the end of time, which only microseconds reach. */
    public static boolean mustBeCut(int traits) {
        return (traits & (FINITE | (NO_OFFSET - 1))) == 0 && (traits & ALIKE_IN_OFFSET) != 0;
    }
}
