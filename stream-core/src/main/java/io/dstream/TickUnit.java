package io.dstream;

/** What the values of a time of day, a timestamp, an instant or a duration count. */
public enum TickUnit {
    /** Microseconds, which reach some 292,000 years from 1970. */
    MICROS,
    /** Nanoseconds, which reach from 1677 to 2262. */
    NANOS;

    private static final long MILLION = 1_000_000;
    private static final long BILLION = 1_000_000_000;
    private static final long SECONDS_IN_ANY_UNIT = Long.MAX_VALUE / BILLION;

    /** Returns the ticks in a second. */
    public long perSecond() {
        return this == MICROS ? MILLION : BILLION;
    }

    /** Returns the whole seconds in a count of ticks, rounded down. */
    public long seconds(long ticks) {
        // Constant divisors compile to multiplications.
        return this == MICROS ? Math.floorDiv(ticks, MILLION) : Math.floorDiv(ticks, BILLION);
    }

    /** Returns the nanoseconds that {@link #seconds} leaves over. */
    public int nanos(long ticks) {
        return (int) (this == MICROS ? Math.floorMod(ticks, MILLION) * 1000 : Math.floorMod(ticks, BILLION));
    }

    /** Tells whether a time is a whole number of ticks that a long holds. */
    public boolean holds(long seconds, int nanos) {
        if (seconds > -SECONDS_IN_ANY_UNIT && seconds < SECONDS_IN_ANY_UNIT) {
            return this == NANOS || nanos % 1000 == 0;
        }
        long ticks = ticks(seconds, nanos);
        return seconds(ticks) == seconds && nanos(ticks) == nanos;
    }

    /** Returns the ticks of a time that this unit {@link #holds}. */
    public long ticks(long seconds, int nanos) {
        return this == MICROS ? seconds * MILLION + nanos / 1000 : seconds * BILLION + nanos;
    }
}
