package io.dstream.internal.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dstream.internal.text.TimeParser;
import io.dstream.internal.text.Words;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual spelling of a date pattern that has only numbers and literals, on bytes and with no allocation. It
 * accepts less than the formatter, which is some twenty times slower and must be asked about whatever this refuses.
 */
public final class DigitLayout {
    /** The fields that are read into a long, a byte for each from the lowest, and the rest for the year. */
    private static final List<TemporalField> PACKED = List.of(
            ChronoField.SECOND_OF_MINUTE,
            ChronoField.MINUTE_OF_HOUR,
            ChronoField.HOUR_OF_DAY,
            ChronoField.DAY_OF_MONTH,
            ChronoField.MONTH_OF_YEAR,
            ChronoField.YEAR);

    private static final int NANO_DIGITS = 9;
    private static final byte[] NO_CLOCK = {};

    private final Piece[] pieces;
    private final boolean hasClock;
    private final @Nullable PaddedDigits padded;

    /** What a part of a pattern usually stands for: some digits of a field, or else a literal. */
    public static final class Piece {
        private final @Nullable TemporalField field;
        private final int fewestDigits;
        private final int mostDigits;
        private final byte[] literal;
        private final int shift;

        private Piece(@Nullable TemporalField field, int fewestDigits, int mostDigits, String literal) {
            this.field = field;
            this.fewestDigits = fewestDigits;
            this.mostDigits = mostDigits;
            this.literal = literal.getBytes(UTF_8);
            this.shift = field == null ? 0 : Byte.SIZE * PACKED.indexOf(field);
        }

        static @Nullable Piece digits(TemporalField field, int fewest, int most) {
            return PACKED.contains(field) || field == ChronoField.NANO_OF_SECOND
                    ? new Piece(field, fewest, most, "")
                    : null;
        }

        /** A digit in a literal might be taken for part of a number. */
        static @Nullable Piece literal(String text) {
            return text.chars().anyMatch(Character::isDigit) ? null : new Piece(null, 0, 0, text);
        }

        private boolean runsInto(Piece next) {
            return field != null
                    && next.field != null
                    && (fewestDigits < mostDigits || next.fewestDigits < next.mostDigits);
        }
    }

    private DigitLayout(Piece[] pieces, boolean hasClock) {
        this.pieces = pieces;
        this.hasClock = hasClock;
        this.padded = paddedFormOf(pieces);
    }

    /** Returns the spelling with all leading zeros, unless it has a fraction or a year without its century. */
    private static @Nullable PaddedDigits paddedFormOf(Piece[] pieces) {
        PaddedDigits padded = new PaddedDigits();
        for (Piece piece : pieces) {
            boolean isYear = piece.field == ChronoField.YEAR;
            if (piece.field == null) {
                padded.addLiteral(piece.literal);
            } else if (piece.field == ChronoField.NANO_OF_SECOND || piece.mostDigits != (isYear ? 4 : 2)) {
                return null;
            } else {
                if (isYear) {
                    padded.addPair(100L << piece.shift);
                }
                padded.addPair(1L << piece.shift);
            }
        }
        return padded;
    }

    /** Returns null unless the parts are plain, and give each field once from the year down to the day, the minute or less. */
    public static @Nullable DigitLayout of(List<PatternPart> parts) {
        Piece[] pieces = new Piece[parts.size()];
        Set<TemporalField> fields = new HashSet<>();
        for (int index = 0; index < pieces.length; index++) {
            Piece piece = parts.get(index).piece();
            if (piece == null
                    || (piece.field != null && !fields.add(piece.field))
                    || (index > 0 && pieces[index - 1].runsInto(piece))) {
                return null;
            }
            pieces[index] = piece;
        }
        boolean hasClock = fields.contains(ChronoField.HOUR_OF_DAY);
        int finest = !hasClock ? 3 : fields.size() == PACKED.size() - 1 ? 1 : 0;
        return fields.containsAll(PACKED.subList(finest, PACKED.size())) ? new DigitLayout(pieces, hasClock) : null;
    }

    /** Tells whether text fits and is a real time, and leaves it in a parser. */
    public boolean parse(byte[] text, int start, int end, TimeParser into) {
        long packed = padded == null ? PaddedDigits.NO_FIT : padded.read(text, start, end);
        return packed == PaddedDigits.NO_FIT ? parsePieces(text, start, end, into) : take(packed, 0, into);
    }

    private boolean parsePieces(byte[] text, int start, int end, TimeParser into) {
        long packed = 0;
        int nanos = 0;
        int position = start;
        for (Piece piece : pieces) {
            for (byte expected : piece.literal) {
                if (position == end || text[position++] != expected) {
                    return false;
                }
            }
            int value = 0;
            int digits = 0;
            for (; digits < piece.mostDigits && position < end && Words.isDigit(text[position]); digits++) {
                value = 10 * value + text[position++] - '0';
            }
            if (digits < piece.fewestDigits) {
                return false;
            }
            if (piece.field == ChronoField.NANO_OF_SECOND) {
                for (nanos = value; digits < NANO_DIGITS; digits++) {
                    nanos *= 10;
                }
            } else {
                packed |=
                        (long) (piece.field == ChronoField.YEAR && digits == 2 ? PatternPart.withCentury(value) : value)
                                << piece.shift;
            }
        }
        return position == end && take(packed, nanos, into);
    }

    private boolean take(long packed, int nanos, TimeParser into) {
        int second = (int) packed & 0xFF;
        int minute = (int) (packed >> 8) & 0xFF;
        int hour = (int) (packed >> 16) & 0xFF;
        int day = (int) (packed >> 24) & 0xFF;
        int month = (int) (packed >> 32) & 0xFF;
        if (hour > 23 || minute > 59 || second > 59 || !into.setDate((int) (packed >> 40), month, day)) {
            return false;
        }
        if (!hasClock) {
            return into.parseClock(NO_CLOCK, 0, 0);
        }
        into.setClock((hour * 60 + minute) * 60 + second, nanos, false);
        return true;
    }
}
