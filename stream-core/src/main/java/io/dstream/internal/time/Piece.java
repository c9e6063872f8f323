package io.dstream.internal.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dstream.internal.text.Words;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The usual spelling of a part of a date pattern, which a {@link PlainLayout} reads from bytes. */
public abstract class Piece {
    /** What {@link #read} gives for text that does not fit. */
    static final long NO_FIT = -1;

    private static final int SHORT_NAME = 3;

    /** It is null for a literal. */
    final @Nullable TemporalField field;

    private Piece(@Nullable TemporalField field) {
        this.field = field;
    }

    /** Returns the position after it in the high half, and its value in the low half, or else {@link #NO_FIT}. */
    abstract long read(byte[] text, int start, int end);

    /** Tells whether the formatter might take the start of the next piece for more of this one. */
    abstract boolean runsInto(Piece next);

    private static long found(int end, int value) {
        return (long) end << Integer.SIZE | Integer.toUnsignedLong(value);
    }

    static Piece digits(TemporalField field, int fewest, int most) {
        return new Digits(field, fewest, most);
    }

    /** Returns a point and the digits of a fraction of a second, both of which may be absent. */
    static Piece optionalFraction() {
        return new OptionalFraction();
    }

    /** A digit in a literal might be taken for part of a number. */
    static @Nullable Piece literal(String text) {
        return text.isEmpty() || text.chars().anyMatch(Character::isDigit) ? null : new Literal(text.getBytes(UTF_8));
    }

    /** Returns the English names of months or of days, in full, in three letters, or in either way. */
    static Piece names(ChronoField field, boolean inFull, boolean inShort) {
        Enum<?>[] all = field == ChronoField.MONTH_OF_YEAR ? Month.values() : DayOfWeek.values();
        List<String> full = Arrays.stream(all)
                .map(each -> each.name().toLowerCase(Locale.ROOT))
                .toList();
        List<String> names = new ArrayList<>();
        if (inFull) {
            names.addAll(full);
        }
        if (inShort) {
            full.forEach(name -> names.add(name.substring(0, SHORT_NAME)));
        }
        return new Names(field, names, all.length);
    }

    /** Its value is 1 for AM, and 2 for PM. */
    static Piece halfOfDay() {
        return new Names(ChronoField.AMPM_OF_DAY, List.of("am", "pm"), 2);
    }

    /** Returns an offset in hours and minutes, with a colon or without one or in either way, and perhaps {@code Z}. */
    static Piece offset(boolean withColon, boolean withoutColon, boolean takesZ) {
        return new Offset(withColon, withoutColon, takesZ);
    }

    static final class Literal extends Piece {
        final byte[] bytes;

        private Literal(byte[] bytes) {
            super(null);
            this.bytes = bytes;
        }

        @Override
        long read(byte[] text, int start, int end) {
            int position = start;
            for (byte expected : bytes) {
                if (position == end || text[position++] != expected) {
                    return NO_FIT;
                }
            }
            return found(position, 0);
        }

        @Override
        boolean runsInto(Piece next) {
            return false;
        }
    }

    static final class Digits extends Piece {
        private static final int NANO_DIGITS = 9;

        final int most;
        private final int fewest;

        private Digits(TemporalField field, int fewest, int most) {
            super(field);
            this.fewest = fewest;
            this.most = most;
        }

        @Override
        long read(byte[] text, int start, int end) {
            int value = 0;
            int position = isPadded(text, start, end) ? start + 1 : start;
            for (int last = Math.min(end, start + most); position < last && Words.isDigit(text[position]); position++) {
                value = 10 * value + text[position] - '0';
            }
            int count = position - start;
            if (field == ChronoField.NANO_OF_SECOND) {
                for (int missing = NANO_DIGITS - count; missing > 0; missing--) {
                    value *= 10;
                }
            } else if (field == ChronoField.YEAR && count == 2) {
                value = PatternPart.withCentury(value);
            }
            return count < fewest ? NO_FIT : found(position, value);
        }

        /** A space may stand for the leading zero of a pair. */
        private boolean isPadded(byte[] text, int start, int end) {
            return start + 1 < end
                    && text[start] == ' '
                    && most == 2
                    && Words.isDigit(text[start + 1])
                    && field != ChronoField.OFFSET_SECONDS;
        }

        @Override
        boolean runsInto(Piece next) {
            return next instanceof Digits digits && (fewest < most || digits.fewest < digits.most);
        }
    }

    private static final class OptionalFraction extends Piece {
        private final Digits digits = new Digits(ChronoField.NANO_OF_SECOND, 1, Digits.NANO_DIGITS);

        OptionalFraction() {
            super(ChronoField.NANO_OF_SECOND);
        }

        @Override
        long read(byte[] text, int start, int end) {
            return start < end && text[start] == '.' ? digits.read(text, start + 1, end) : found(start, 0);
        }

        @Override
        boolean runsInto(Piece next) {
            return next instanceof Digits;
        }
    }

    /** Its values count from 1, and start again after so many names. Letter case does not matter. */
    private static final class Names extends Piece {
        private static final long LOWER_CASE = Words.repeat(' ');

        private final String[] names;
        private final int period;

        /** The first two letters of each name, which rule most others out at once. */
        private final int[] starts;

        Names(TemporalField field, List<String> names, int period) {
            super(field);
            this.names = names.toArray(String[]::new);
            this.period = period;
            this.starts = names.stream()
                    .mapToInt(name -> name.charAt(0) | name.charAt(1) << Byte.SIZE)
                    .toArray();
        }

        @Override
        long read(byte[] text, int start, int end) {
            int first = (char) (Words.readPadded(text, start) | LOWER_CASE);
            for (int index = 0; index < names.length; index++) {
                if (starts[index] == first) {
                    int after = Math.min(start + names[index].length(), end);
                    if (Words.spells(text, start, after, names[index])) {
                        return found(after, index % period + 1);
                    }
                }
            }
            return NO_FIT;
        }

        @Override
        boolean runsInto(Piece next) {
            return next instanceof Names || (next instanceof Literal literal && Character.isLetter(literal.bytes[0]));
        }
    }

    private static final class Offset extends Piece {
        /** The formatter decides about larger ones. */
        private static final int MOST_HOURS = 17;

        private final Digits pair = new Digits(ChronoField.OFFSET_SECONDS, 2, 2);
        private final boolean withColon;
        private final boolean withoutColon;
        private final boolean takesZ;

        Offset(boolean withColon, boolean withoutColon, boolean takesZ) {
            super(ChronoField.OFFSET_SECONDS);
            this.withColon = withColon;
            this.withoutColon = withoutColon;
            this.takesZ = takesZ;
        }

        @Override
        long read(byte[] text, int start, int end) {
            if (takesZ && start < end && text[start] == 'Z') {
                return found(start + 1, 0);
            }
            if (end - start < "+0000".length() || (text[start] != '+' && text[start] != '-')) {
                return NO_FIT;
            }
            int afterHours = start + "+00".length();
            boolean hasColon = text[afterHours] == ':';
            int hours = (int) pair.read(text, start + 1, end);
            int ofMinutes = hasColon ? afterHours + 1 : afterHours;
            int minutes = (int) pair.read(text, ofMinutes, end);
            boolean fits = (hasColon ? withColon : withoutColon)
                    && hours >= 0
                    && hours <= MOST_HOURS
                    && minutes >= 0
                    && minutes < 60;
            return fits ? found(ofMinutes + 2, (text[start] == '-' ? -60 : 60) * (60 * hours + minutes)) : NO_FIT;
        }

        @Override
        boolean runsInto(Piece next) {
            return !(next instanceof Literal literal && (literal.bytes[0] == ' ' || literal.bytes[0] == ']'));
        }
    }
}
