package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.CalendarDay;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.Operand;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of a time type, divided into periods such as quarters of an hour, weeks or years. */
sealed interface Periods {
    /** Returns the periods of a length such as {@code 15m} or {@code 3mo}, for the first argument of a call. */
    static Periods of(String length, Operand time) {
        Type type = time.type();
        long months = Months.countOf(length);
        if (months > 0) {
            if (!TypeRules.isMoment(type)) {
                throw Operand.fault(time.describe() + " has no months or years.", time);
            }
            return new Months(months, TypeRules.ticksPerDay(type), new CalendarDay());
        }
        Type nanos = Type.DURATION.withUnit(TickUnit.NANOS);
        ValueParser parser = new ValueParser(nanos);
        byte[] text = length.getBytes(StandardCharsets.UTF_8);
        if (!parser.parse(text, 0, text.length) || parser.longValue() <= 0) {
            throw new PlanException(Messages.quote(length)
                    + " is not a period. Write one as '500ms', '30s', '15m', '2h', '1d', '1w', '3mo' or '1y'.");
        }
        long nanosPerTick = TypeRules.ticksPerDay(nanos) / TypeRules.ticksPerDay(type);
        if (parser.longValue() % nanosPerTick != 0) {
            throw Operand.fault(
                    time.describe() + " is too coarse for periods of " + Messages.quote(length) + ". Cast it first.",
                    time);
        }
        long ticks = parser.longValue() / nanosPerTick;
        boolean startsOnMonday = length.endsWith("w") && TypeRules.isMoment(type);
        long origin = startsOnMonday ? -CalendarDay.DAYS_FROM_MONDAY_TO_EPOCH * TypeRules.ticksPerDay(type) : 0;
        return new Equal(ticks, Math.floorMod(origin, ticks));
    }

    /** Returns the start of the period that holds a value, and throws an {@link ArithmeticException} if it overflows. */
    long startOf(long ticks);

    boolean areShorterThan(long ticks);

    boolean areWholeDays(long ticksPerDay);

    /** Periods of one length, one of which starts at the origin. */
    record Equal(long length, long origin) implements Periods {
        @Override
        public long startOf(long ticks) {
            long elapsed = Math.floorMod(ticks, length) - origin;
            return Math.subtractExact(ticks, elapsed < 0 ? elapsed + length : elapsed);
        }

        @Override
        public boolean areShorterThan(long ticks) {
            return length < ticks;
        }

        @Override
        public boolean areWholeDays(long ticksPerDay) {
            return length % ticksPerDay == 0;
        }
    }

    /** Periods of some months, counted from year 0 so that quarters and decades start where people expect. */
    record Months(long count, long ticksPerDay, CalendarDay calendar) implements Periods {
        private static final Pattern SPELLING = Pattern.compile("(-?[1-9][0-9]{0,5})(mo|y)");

        /** Returns the months of a length such as {@code 3mo} or {@code -1y}, and 0 for any other text. */
        static long countOf(String length) {
            Matcher months = SPELLING.matcher(length);
            return months.matches()
                    ? Long.parseLong(months.group(1)) * (months.group(2).equals("y") ? 12 : 1)
                    : 0;
        }

        @Override
        public long startOf(long ticks) {
            long month = calendar.moveTo(Math.floorDiv(ticks, ticksPerDay)).monthNumber();
            long first = month - Math.floorMod(month, count);
            return Math.multiplyExact(
                    CalendarDay.epochDay(Math.floorDiv(first, 12), Math.floorMod(first, 12) + 1, 1), ticksPerDay);
        }

        @Override
        public boolean areShorterThan(long ticks) {
            return count * 31 <= ticks / ticksPerDay;
        }

        @Override
        public boolean areWholeDays(long ticksPerDay) {
            return true;
        }
    }
}
