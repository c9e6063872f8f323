package io.dstream.sources.internal.infer;

import io.dstream.Run;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.OrderCaveat;
import io.dstream.internal.text.CalendarDay;
import io.dstream.internal.text.TimeParser;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Tells in which ways a text is like a time of day. The traits of a column are those that all its values share. */
public final class ClockTraits {
    /** The traits of a text that is like none. */
    public static final int NOT_A_CLOCK = 0;

    /** What to say, after its name, of a column in which {@link #wrapEndOfDay} changed a value. */
    public static final Diagnostic END_OF_DAY = Diagnostic.of(
            "is a time of day, so 24:00 in it is read as 00:00, and comes first."
                    + " To keep it last, declare it with ",
            Remedies.TYPE,
            " as string or duration.");

    /** It is digits and colons, such as {@code 9:30} or {@code 36:00:00}, if not a time of day. */
    private static final int SHAPED = 1;

    private static final int TIME = 1 << 1;
    private static final int TIME_NANOS = 1 << 2;
    private static final int TWO_DIGIT_HOUR = 1 << 3;
    private static final int NO_LEADING_ZERO = 1 << 4;

    private static final int MOST_HOUR_DIGITS = 4;
    private static final int PADDED_WIDTH = "09:30".length();

    private ClockTraits() {}

    /** Returns the traits of a range, and leaves it in the parser if it is a time of day. */
    public static int traits(byte[] bytes, int start, int end, TimeParser time) {
        int colon = start;
        while (colon < end && colon - start < MOST_HOUR_DIGITS && Words.isDigit(bytes[colon])) {
            colon++;
        }
        if (colon == start || colon + 2 >= end || bytes[colon] != ':') {
            return NOT_A_CLOCK;
        }
        int traits = SHAPED
                | (colon - start == 2 && Words.isDigit(bytes[end - 1]) ? TWO_DIGIT_HOUR : 0)
                | (bytes[start] == '0' ? 0 : NO_LEADING_ZERO);
        if (time.parseTimeOfDay(bytes, start, end) && !time.hasOffset()) {
            boolean isTime = time.isSurelyClock() && Type.TIME.holds(TickUnit.MICROS.ticks(time.epochSecond(), 0));
            return traits | (isTime ? TIME_NANOS | (time.nanos() % 1000 == 0 ? TIME : 0) : 0);
        }
        // It may still be a long duration, or a lap such as 1:23.45.
        for (int position = colon + 1; position < end; position++) {
            boolean isMark = (position - colon) % 3 == 0 && (bytes[position] == ':' || bytes[position] == '.');
            if (!isMark && (position - colon == 3 || !Words.isDigit(bytes[position]))) {
                return NOT_A_CLOCK;
            }
        }
        return traits;
    }

    /** Returns the type of values with some traits, or null if they are not surely times of day. */
    public static @Nullable Type type(int traits) {
        if ((traits & TIME_NANOS) == 0) {
            return null;
        }
        return (traits & TIME) != 0 ? Type.TIME : Type.TIME.withUnit(TickUnit.NANOS);
    }

    /** Tells whether the values of a type have a date. */
    public static boolean isCalendar(Type type) {
        return type.kind() == Type.Kind.DATE || type.kind() == Type.Kind.TIMESTAMP || type.kind() == Type.Kind.INSTANT;
    }

    /** Turns the 24:00 that a parser has read as a time of day into 00:00, and tells whether it was that. */
    public static boolean wrapEndOfDay(TimeParser time) {
        boolean isEnd = time.epochSecond() == CalendarDay.SECONDS_PER_DAY && !time.hasOffset();
        if (isEnd) {
            time.setClock(0, 0, false);
        }
        return isEnd;
    }

    /** Returns the notice for a column, whose name is in quotes, that has nanoseconds beside the end of time. */
    public static Diagnostic cutNotice(String column) {
        return Diagnostic.of(
                "Column " + column + " is read to the microsecond, since nanoseconds do not reach its 9999-12-31."
                        + " To keep all digits, declare it with ",
                Remedies.TYPE,
                " as string.");
    }

    /** Returns what to say if a column of such text, whose name is in quotes, is ordered. */
    public static OrderCaveat caveat(int traits, String column, Run run) {
        boolean isPadded = (traits & (TWO_DIGIT_HOUR | NO_LEADING_ZERO)) == TWO_DIGIT_HOUR;
        return new OrderCaveat(
                run,
                Diagnostic.of(
                        "Column " + column
                                + " is text, so 9:30 comes after 10:05 in its order. If it holds times of day,"
                                + " declare it with ",
                        Remedies.TYPE,
                        " as time; if hours, minutes and seconds, as duration."),
                isPadded ? PADDED_WIDTH : 0);
    }
}
