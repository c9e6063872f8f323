package io.dstream.internal.time;

import io.dstream.internal.text.CalendarDay;
import io.dstream.internal.text.TimeParser;
import io.dstream.internal.text.Words;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual spelling of a date pattern that has only numbers, English names, an offset and literals, on bytes and with no
 * allocation. It accepts less than the formatter, which is some twenty times slower and must be asked wherever this is unsure.
 */
public final class PlainLayout {
    /** Whether a text fits. */
    public enum Verdict {
        FITS,
        MISFITS,
        UNSURE
    }

    /** The fields that are read into a long, a byte for each from the lowest, and two for the year. */
    private static final List<TemporalField> PACKED = List.of(
            ChronoField.SECOND_OF_MINUTE,
            ChronoField.MINUTE_OF_HOUR,
            ChronoField.HOUR_OF_DAY,
            ChronoField.DAY_OF_MONTH,
            ChronoField.MONTH_OF_YEAR,
            ChronoField.YEAR);

    // These share the last byte, and are 0 if the pattern lacks them.
    private static final int WEEKDAY_SHIFT = 56;
    private static final int HALF_OF_DAY_SHIFT = 60;

    private static final byte[] NO_CLOCK = {};

    private final Piece[] pieces;
    private final int[] shifts;

    /** The punctuation of the literals, which any spelling must have. */
    private final int[] separators;

    private final boolean hasClock;
    private final boolean hasOffset;
    private final boolean lacksDay;
    private final @Nullable PaddedDigits padded;

    private PlainLayout(Piece[] pieces, boolean hasClock, boolean hasOffset, boolean lacksDay) {
        this.pieces = pieces;
        this.shifts =
                Arrays.stream(pieces).mapToInt(piece -> shiftOf(piece.field)).toArray();
        this.separators = Arrays.stream(pieces)
                .mapToInt(piece -> piece instanceof Piece.Literal literal ? literal.bytes[0] : 0)
                .filter(first -> first > ' ' && !Character.isLetter(first))
                .toArray();
        this.hasClock = hasClock;
        this.hasOffset = hasOffset;
        this.lacksDay = lacksDay;
        this.padded = paddedFormOf(pieces);
    }

    private static int shiftOf(@Nullable TemporalField field) {
        if (field == ChronoField.DAY_OF_WEEK || field == ChronoField.AMPM_OF_DAY) {
            return field == ChronoField.DAY_OF_WEEK ? WEEKDAY_SHIFT : HALF_OF_DAY_SHIFT;
        }
        TemporalField place = field == ChronoField.CLOCK_HOUR_OF_AMPM ? ChronoField.HOUR_OF_DAY : field;
        return place == null ? 0 : Byte.SIZE * PACKED.indexOf(place);
    }

    /** Returns the spelling with all leading zeros, unless it has names, an offset, a fraction or a year without its century. */
    private static @Nullable PaddedDigits paddedFormOf(Piece[] pieces) {
        PaddedDigits padded = new PaddedDigits();
        for (Piece piece : pieces) {
            boolean isYear = piece.field == ChronoField.YEAR;
            if (piece instanceof Piece.Literal literal) {
                padded.addLiteral(literal.bytes);
            } else if (piece instanceof Piece.Digits digits
                    && piece.field != ChronoField.NANO_OF_SECOND
                    && digits.most == (isYear ? 4 : 2)) {
                if (isYear) {
                    padded.addPair(100L << shiftOf(piece.field));
                }
                padded.addPair(1L << shiftOf(piece.field));
            } else {
                return null;
            }
        }
        return padded;
    }

    /** Returns null unless the parts are plain, and give each field once from the year down to the month or less. */
    public static @Nullable PlainLayout of(List<PatternPart> parts) {
        Piece[] pieces = new Piece[parts.size()];
        Set<TemporalField> fields = new HashSet<>();
        for (int index = 0; index < pieces.length; index++) {
            Piece piece = parts.get(index).piece();
            if (piece == null
                    || (piece.field != null && !fields.add(piece.field))
                    || (piece instanceof Piece.Digits && piece.field == ChronoField.DAY_OF_WEEK)
                    || (index > 0 && pieces[index - 1].runsInto(piece))) {
                return null;
            }
            pieces[index] = piece;
        }
        boolean hasHalves = fields.remove(ChronoField.AMPM_OF_DAY);
        if (hasHalves && !(fields.remove(ChronoField.CLOCK_HOUR_OF_AMPM) && fields.add(ChronoField.HOUR_OF_DAY))) {
            return null;
        }
        fields.remove(ChronoField.DAY_OF_WEEK);
        boolean hasClock = fields.contains(ChronoField.HOUR_OF_DAY);
        boolean hasOffset = hasClock && fields.remove(ChronoField.OFFSET_SECONDS);
        boolean hasSeconds = fields.contains(ChronoField.SECOND_OF_MINUTE);
        if (hasSeconds) {
            fields.remove(ChronoField.NANO_OF_SECOND);
        }
        int finest = PACKED.size() - fields.size();
        return finest >= 0 && fields.size() > 1 && fields.equals(Set.copyOf(PACKED.subList(finest, PACKED.size())))
                ? new PlainLayout(pieces, hasClock, hasOffset, !fields.contains(ChronoField.DAY_OF_MONTH))
                : null;
    }

    /** Tells whether text fits and is a real time, and leaves it in a parser. */
    public Verdict parse(byte[] text, int start, int end, TimeParser into) {
        long packed = padded == null ? PaddedDigits.NO_FIT : padded.read(text, start, end);
        return packed == PaddedDigits.NO_FIT ? parsePieces(text, start, end, into) : take(packed, 0, 0, into);
    }

    private Verdict parsePieces(byte[] text, int start, int end, TimeParser into) {
        long packed = 0;
        int nanos = 0;
        int offset = 0;
        int position = start;
        for (int index = 0; index < pieces.length; index++) {
            long found = pieces[index].read(text, position, end);
            if (found == Piece.NO_FIT) {
                return hasSeparators(text, start, end) ? Verdict.UNSURE : Verdict.MISFITS;
            }
            position = (int) (found >>> Integer.SIZE);
            if (pieces[index].field == ChronoField.NANO_OF_SECOND) {
                nanos = (int) found;
            } else if (pieces[index].field == ChronoField.OFFSET_SECONDS) {
                offset = (int) found;
            } else {
                packed |= (long) (int) found << shifts[index];
            }
        }
        Verdict verdict = take(packed, nanos, offset, into);
        if (position == end) {
            return verdict;
        }
        return verdict == Verdict.FITS && !hasClock && into.parseClock(text, position, end) ? verdict : Verdict.UNSURE;
    }

    private boolean hasSeparators(byte[] text, int start, int end) {
        for (int separator : separators) {
            if (Words.indexOf(text, start, end, (byte) separator) == end) {
                return false;
            }
        }
        return true;
    }

    private Verdict take(long packed, int nanos, int offset, TimeParser into) {
        int second = (int) packed & 0xFF;
        int minute = (int) (packed >> 8) & 0xFF;
        int hour = (int) (packed >> 16) & 0xFF;
        int day = lacksDay ? 1 : (int) (packed >> 24) & 0xFF;
        int month = (int) (packed >> 32) & 0xFF;
        int year = (int) (packed >> 40) & 0xFFFF;
        int weekday = (int) (packed >> WEEKDAY_SHIFT) & 0xF;
        int half = (int) (packed >> HALF_OF_DAY_SHIFT);
        boolean isHour = half == 0 ? hour < 24 : hour >= 1 && hour <= 12;
        if (!into.setDate(year, month, day)) {
            return Verdict.MISFITS;
        }
        if (!isHour
                || minute > 59
                || second > 59
                || (weekday != 0 && weekday != CalendarDay.weekday(into.epochDay()))) {
            return Verdict.UNSURE;
        }
        if (!hasClock) {
            into.parseClock(NO_CLOCK, 0, 0);
            return Verdict.FITS;
        }
        int hourOfDay = half == 0 ? hour : hour % 12 + 12 * (half - 1);
        into.setClock((hourOfDay * 60 + minute) * 60 + second - offset, nanos, hasOffset);
        return Verdict.FITS;
    }
}
