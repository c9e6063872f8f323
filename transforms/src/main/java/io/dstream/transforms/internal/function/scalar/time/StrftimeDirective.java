package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.PlanException;
import io.dstream.internal.text.CalendarDay;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.NumberPrinter;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.Operand;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/** Prints one directive or literal of a pattern of strftime, in the C locale. */
final class StrftimeDirective {
    private static final char LITERAL = '%';
    private static final String OF_DATE = "YyCGgmdejUWVuwbhBaAs";
    private static final String OF_CLOCK = "HkIlMSpPfN";
    private static final String OF_ZONE = "zZ";
    private static final int NANO_DIGITS = 9;

    private final char letter;
    private final String flags;

    /** What fills a number to its width: a zero, a space or nothing. */
    private final byte fill;

    /** The literal, or the names to choose from. */
    private final byte[][] texts;

    private final boolean hasPoint;

    /** The digits of a fraction, or 0 for as many threes as it needs. */
    private final int places;

    private final CalendarDay thursday = new CalendarDay();

    private StrftimeDirective(char letter, String flags, String fraction, Stream<String> texts) {
        this.letter = letter;
        this.flags = flags;
        boolean hasSpaces = flags.contains("_") || ("ekl".indexOf(letter) >= 0 && !flags.contains("0"));
        fill = (byte) (flags.contains("-") ? 0 : hasSpaces ? ' ' : '0');
        this.texts = texts.map(text -> flags.contains("^") ? text.toUpperCase(Locale.ROOT) : text)
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        hasPoint = fraction.startsWith(".");
        String digits = fraction.replace(".", "");
        places = !digits.isEmpty() ? Integer.parseInt(digits) : hasPoint ? 0 : letter == 'f' ? 6 : NANO_DIGITS;
    }

    /** Takes one of the {@link Strftime#tokens}, if it is a directive that the time has. */
    static StrftimeDirective of(MatchResult token, Operand time, String zone) {
        String letter = token.group(3);
        if (letter == null || letter.equals("%")) {
            return new StrftimeDirective(LITERAL, "", "", Stream.of(letter == null ? token.group() : "%"));
        }
        String flags = token.group(1);
        if (letter.isEmpty()
                || !(OF_DATE + OF_CLOCK + OF_ZONE).contains(letter)
                || !flags.matches(letter.equals("z") ? ":?" : "[-_0^]?")) {
            throw new PlanException("strftime has no directive " + Messages.quote(token.group())
                    + ". A percent sign is written twice.");
        }
        boolean lacksZone = OF_ZONE.contains(letter) && !TypeRules.isInstant(time.type());
        if (lacksZone || (OF_DATE.contains(letter) && TypeRules.isTimeOfDay(time.type()))) {
            throw Operand.fault(
                    time.describe() + " has no " + (lacksZone ? "zone" : "date") + " for " + token.group() + ".", time);
        }
        Stream<String> texts = switch (letter) {
            case "B", "b", "h" -> names(Month.values(), letter.equals("B"));
            case "A", "a" -> names(DayOfWeek.values(), letter.equals("A"));
            case "p" -> Stream.of("AM", "PM");
            case "P" -> Stream.of("am", "pm");
            default -> Stream.of(zone);
        };
        return new StrftimeDirective(letter.charAt(0), flags, Objects.toString(token.group(2), ""), texts);
    }

    private static Stream<String> names(Enum<?>[] constants, boolean inFull) {
        return Stream.of(constants)
                .map(Enum::name)
                .map(name -> name.charAt(0)
                        + name.substring(1, inFull ? name.length() : 3).toLowerCase(Locale.ROOT));
    }

    /** Returns the bytes that must be free for it. */
    int room() {
        return texts[0].length + NumberPrinter.ROOM;
    }

    /** Prints a reading, which is so many seconds ahead of UTC, and returns the position after it. */
    int print(Reading time, int offset, byte[] out, int position) {
        return switch (letter) {
            case 'Y' -> number(time.date().year(), 4, out, position);
            case 'y' -> number(Math.floorMod(time.date().year(), 100), 2, out, position);
            case 'm' -> number(time.date().month(), 2, out, position);
            case 'd', 'e' -> number(time.date().dayOfMonth(), 2, out, position);
            case 'H', 'k' -> number(time.secondOfDay() / 3600, 2, out, position);
            case 'M' -> number(time.secondOfDay() / 60 % 60, 2, out, position);
            case 'S' -> number(time.secondOfDay() % 60, 2, out, position);
            case LITERAL, 'Z' -> text(0, out, position);
            default -> printRarer(time, offset, out, position);
        };
    }

    private int printRarer(Reading time, int offset, byte[] out, int position) {
        long day = time.day();
        int sinceMonday = CalendarDay.weekday(day) - 1;
        int sinceSunday = (sinceMonday + 1) % 7;
        // An ISO week belongs to the year of its Thursday.
        long midweek = day - sinceMonday + 3;
        return switch (letter) {
            case 'C' -> number(Math.floorDiv(time.date().year(), 100), 2, out, position);
            case 'G' -> number(thursday.moveTo(midweek).year(), 4, out, position);
            case 'g' -> number(Math.floorMod(thursday.moveTo(midweek).year(), 100), 2, out, position);
            case 'V' -> number(daysIntoYear(thursday.moveTo(midweek), midweek) / 7 + 1, 2, out, position);
            case 'j' -> number(daysIntoYear(time.date(), day) + 1, 3, out, position);
            case 'U' -> number((daysIntoYear(time.date(), day) + 7 - sinceSunday) / 7, 2, out, position);
            case 'W' -> number((daysIntoYear(time.date(), day) + 7 - sinceMonday) / 7, 2, out, position);
            case 'u' -> number(sinceMonday + 1L, 1, out, position);
            case 'w' -> number(sinceSunday, 1, out, position);
            case 'I', 'l' -> number((time.secondOfDay() / 3600 + 11) % 12 + 1L, 2, out, position);
            case 's' -> number(time.second() - offset, 1, out, position);
            case 'B', 'b', 'h' -> text(time.date().month() - 1, out, position);
            case 'A', 'a' -> text(sinceMonday, out, position);
            case 'p', 'P' -> text(time.secondOfDay() / (12 * 3600), out, position);
            case 'z' -> offset(offset, out, position);
            default -> fraction(time.nanos(), out, position);
        };
    }

    private static long daysIntoYear(CalendarDay date, long day) {
        return day - CalendarDay.epochDay(date.year(), 1, 1);
    }

    private int number(long value, int width, byte[] out, int position) {
        if (width == 2 && fill == '0' && value >= 0 && value < 100) {
            out[position] = (byte) ('0' + (int) value / 10);
            out[position + 1] = (byte) ('0' + (int) value % 10);
            return position + 2;
        }
        int at = position;
        long least = 10;
        for (int digits = 1; digits < width && fill != 0 && value >= 0; digits++, least *= 10) {
            if (value < least) {
                out[at++] = fill;
            }
        }
        return NumberPrinter.printLong(value, out, at);
    }

    private int text(int index, byte[] out, int position) {
        int at = position;
        for (byte value : texts[index]) {
            out[at++] = value;
        }
        return at;
    }

    private int offset(int seconds, byte[] out, int position) {
        out[position] = (byte) (seconds < 0 ? '-' : '+');
        int at = number(Math.abs(seconds) / 3600, 2, out, position + 1);
        out[at] = ':';
        return number(Math.abs(seconds) / 60 % 60, 2, out, at + flags.length());
    }

    private int fraction(int nanos, byte[] out, int position) {
        int digits =
                places > 0 ? places : nanos == 0 ? 0 : nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : NANO_DIGITS;
        out[position] = '.';
        int start = position + (hasPoint && digits > 0 ? 1 : 0);
        for (int at = start + NANO_DIGITS - 1, rest = nanos; at >= start; at--, rest /= 10) {
            out[at] = (byte) ('0' + rest % 10);
        }
        return start + digits;
    }
}
