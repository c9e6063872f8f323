package io.dstream.transforms;

import io.dstream.TickUnit;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** The values at which each type tends to go wrong, as Java objects, and what the JDK says about them. */
final class EdgeValues {
    private static final BigInteger NANOS_PER_SECOND = BigInteger.TEN.pow(9);
    private static final BigInteger NANOS_PER_DAY = NANOS_PER_SECOND.multiply(BigInteger.valueOf(86_400));

    private EdgeValues() {}

    /** Returns every type, the times in both units. */
    static List<Type> types() {
        return Type.all().stream()
                .flatMap(type -> type.hasUnit() ? Stream.of(type, type.withUnit(TickUnit.NANOS)) : Stream.of(type))
                .toList();
    }

    /** Returns the edges of a type, some random values and a null. */
    static List<Object> of(Type type, Random random) {
        List<Object> values = new ArrayList<>();
        if (type.equals(Type.STRING)) {
            values.addAll(List.of("", "a", "a\0", "ab", "abcdefgh", "abcdefgh\0", "abcdefghi", "abcdefghj", "B"));
            values.addAll(List.of("é", "\uffff", "😀", " a é😀 ", "abab"));
        } else if (type.equals(Type.BINARY)) {
            of(Type.STRING, random).stream()
                    .filter(Objects::nonNull)
                    .forEach(text -> values.add(ByteBuffer.wrap(((String) text).getBytes(StandardCharsets.UTF_8))));
        } else if (type.isFloat()) {
            Stream.of(0.0, 0.1, 1.0, 2.5, 128.0, 256.0, 0x1p31, 0x1p53, 0x1p63, 0x1p64, 1e300, 1e-300, 1 / 0.0, 0 / 0.0)
                    .flatMap(value -> Stream.of(value, -value, Math.nextDown(value)))
                    .forEach(value -> values.add(type.equals(Type.FLOAT32) ? (double) value.floatValue() : value));
        } else {
            for (BigInteger count : counts(random)) {
                Object value = valueOf(type, count.multiply(step(type)));
                if (value != null) {
                    values.add(value);
                }
            }
        }
        values.add(null);
        return values;
    }

    private static List<BigInteger> counts(Random random) {
        List<BigInteger> counts = new ArrayList<>(List.of(NANOS_PER_DAY, NANOS_PER_DAY.negate()));
        for (int bits : new int[] {0, 2, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64}) {
            BigInteger power = BigInteger.ONE.shiftLeft(bits);
            Stream.of(power, power.subtract(BigInteger.ONE), power.add(BigInteger.ONE), new BigInteger(bits, random))
                    .forEach(count -> counts.addAll(List.of(count, count.negate())));
        }
        return counts;
    }

    /** Returns the value of a type at a {@link #position}, or null if it has none there. */
    static Object valueOf(Type type, BigInteger position) {
        BigInteger[] steps = position.divideAndRemainder(step(type));
        boolean unsigned = type.name().startsWith("u") || type.equals(Type.BOOL);
        int bits = switch (type.kind()) {
            case BOOL -> 1;
            case DATE -> 32;
            default -> type.hasUnit() ? 64 : Integer.parseInt(type.name().replaceAll("\\D", ""));
        };
        boolean fits = unsigned ? position.signum() >= 0 && position.bitLength() <= bits : steps[0].bitLength() < bits;
        if (type.kind() == Type.Kind.TIME) {
            fits = position.signum() >= 0 && position.compareTo(NANOS_PER_DAY) < 0;
        }
        if (!fits || steps[1].signum() != 0) {
            return null;
        }
        BigInteger[] seconds = position.divideAndRemainder(NANOS_PER_SECOND);
        Duration duration = Duration.ofSeconds(seconds[0].longValue(), seconds[1].longValue());
        return switch (type.kind()) {
            case BOOL -> position.signum() > 0;
            case UINT64 -> position;
            case DATE -> LocalDate.ofEpochDay(steps[0].longValue());
            case TIME -> LocalTime.MIDNIGHT.plus(duration);
            case TIMESTAMP -> LocalDateTime.ofInstant(Instant.EPOCH.plus(duration), ZoneOffset.UTC);
            case INSTANT -> Instant.EPOCH.plus(duration);
            case DURATION -> duration;
            default -> position.longValue();
        };
    }

    private static BigInteger step(Type type) {
        if (type.equals(Type.DATE)) {
            return NANOS_PER_DAY;
        }
        return BigInteger.valueOf(type.hasUnit() && type.unit() == TickUnit.MICROS ? 1000 : 1);
    }

    /** Returns the exact value of a bool or a finite number, or the nanoseconds of a time. */
    static BigDecimal position(Object value) {
        if (value instanceof LocalDate date) {
            return position(date.atStartOfDay());
        }
        if (value instanceof LocalTime time) {
            return BigDecimal.valueOf(time.toNanoOfDay());
        }
        if (value instanceof LocalDateTime timestamp) {
            return position(timestamp.toInstant(ZoneOffset.UTC));
        }
        if (value instanceof Instant instant) {
            return BigDecimal.valueOf(instant.getEpochSecond(), -9).add(BigDecimal.valueOf(instant.getNano()));
        }
        if (value instanceof Duration duration) {
            return position(Instant.EPOCH.plus(duration));
        }
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return value instanceof Double number ? new BigDecimal(number) : new BigDecimal(value.toString());
    }

    /** Orders two values that are not null: text by code point, and NaN above infinity. */
    static int compare(Object left, Object right) {
        if (left instanceof String text) {
            return Arrays.compare(
                    text.codePoints().toArray(), ((String) right).codePoints().toArray());
        }
        if (left instanceof ByteBuffer bytes) {
            // Latin-1 makes a character of each byte, and characters are unsigned.
            return StandardCharsets.ISO_8859_1
                    .decode(bytes.duplicate())
                    .compareTo(StandardCharsets.ISO_8859_1.decode(((ByteBuffer) right).duplicate()));
        }
        return isFinite(left) && isFinite(right)
                ? position(left).compareTo(position(right))
                : Double.compare(((Number) left).doubleValue(), ((Number) right).doubleValue());
    }

    static boolean isFinite(Object value) {
        return !(value instanceof Double number) || Double.isFinite(number);
    }

    /** Returns what a type measures. Only types that measure the same thing compare. */
    static String dimension(Type type) {
        return type.isNumber() ? "number" : type.equals(Type.DATE) ? "timestamp" : type.name();
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
