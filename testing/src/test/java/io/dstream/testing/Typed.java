package io.dstream.testing;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.FrameBuilder;
import io.dstream.Source;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A type with three of its values in rising order, the outer two at or near its limits. */
record Typed(Type type, Object low, Object middle, Object high) {
    static final Type NANO_TIMESTAMP = Type.TIMESTAMP.withUnit(TickUnit.NANOS);
    static final Type NANO_INSTANT = Type.INSTANT.withUnit(TickUnit.NANOS);
    static final Type NANO_DURATION = Type.DURATION.withUnit(TickUnit.NANOS);
    static final BigInteger MAX_UINT64 = new BigInteger("18446744073709551615");

    static List<Typed> all() {
        return List.of(
                new Typed(Type.INT8, -128L, 0L, 127L),
                new Typed(Type.INT16, -32_768L, 0L, 32_767L),
                new Typed(Type.INT32, (long) Integer.MIN_VALUE, 0L, (long) Integer.MAX_VALUE),
                new Typed(Type.INT64, Long.MIN_VALUE, 0L, Long.MAX_VALUE),
                new Typed(Type.UINT8, 0L, 128L, 255L),
                new Typed(Type.UINT16, 0L, 32_768L, 65_535L),
                new Typed(Type.UINT32, 0L, 1L << 31, (1L << 32) - 1),
                new Typed(Type.UINT64, BigInteger.ZERO, BigInteger.TWO.pow(63), MAX_UINT64),
                new Typed(Type.FLOAT32, (double) -Float.MAX_VALUE, (double) 0.1f, Double.POSITIVE_INFINITY),
                new Typed(Type.FLOAT64, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE),
                new Typed(Type.BOOL, false, true, true),
                new Typed(Type.STRING, "", "a, \"b\"\n and a tail of some length", "żółw 🐢"),
                new Typed(Type.BINARY, bytes(""), bytes("\0\n,\"\\x and a tail of some length"), bytes("🐢")),
                times(Type.TIME, LocalTime::parse, "00:00", "10:05:00.5", "23:59:59.999999"),
                times(Type.TIME.withUnit(TickUnit.NANOS), LocalTime::parse, "00:00", "12:00", "23:59:59.999999999"),
                new Typed(Type.DATE, LocalDate.of(1, 1, 1), LocalDate.of(1969, 12, 31), LocalDate.of(9999, 12, 31)),
                times(
                        Type.TIMESTAMP,
                        LocalDateTime::parse,
                        "0001-01-01T00:00",
                        "1969-12-31T23:59:59.999999",
                        "9999-12-31T23:59:59"),
                times(
                        NANO_TIMESTAMP,
                        LocalDateTime::parse,
                        "1678-01-01T00:00",
                        "1969-12-31T23:59:59.999999999",
                        "2262-01-01T00:00"),
                times(
                        Type.INSTANT,
                        Instant::parse,
                        "0001-01-01T00:00:00Z",
                        "1970-01-01T00:00:00Z",
                        "9999-12-31T23:59:59.5Z"),
                times(
                        NANO_INSTANT,
                        Instant::parse,
                        "1678-01-01T00:00:00Z",
                        "1970-01-01T00:00:00.000000001Z",
                        "2262-01-01T00:00:00Z"),
                times(Type.DURATION, Duration::parse, "-PT0.000001S", "PT0S", "P100000D"),
                times(NANO_DURATION, Duration::parse, "-PT1.000000001S", "PT0S", "P100000D"));
    }

    /** Binary values are in buffers here, since arrays have no equals. */
    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8));
    }

    private static Typed times(Type type, Function<String, Object> parse, String low, String middle, String high) {
        return new Typed(type, parse.apply(low), parse.apply(middle), parse.apply(high));
    }

    /** Returns a table of one column, {@code v}. */
    static DataFrame column(Type type, Object... values) {
        return DataFrame.builder().add("v", type, values).build();
    }

    /** Returns a column {@code v} with a value for each letter: Low, Middle, High, or a dash for null. */
    DataFrame frame(String pattern) {
        return column(type, values(pattern).toArray());
    }

    List<Object> values(String pattern) {
        List<Object> values = Arrays.asList(low, middle, high, null);
        return pattern.chars()
                .mapToObj(letter -> values.get("LMH-".indexOf(letter)))
                .toList();
    }

    /** Returns a table with a column of each type, named after it, and {@code n}, which numbers the rows from 0. */
    static DataFrame everyType(String pattern) {
        FrameBuilder frame = DataFrame.builder()
                .add("n", LongStream.range(0, pattern.length()).toArray());
        all().forEach(typed -> frame.add(
                typed.type().toString(), typed.type(), typed.values(pattern).toArray()));
        return frame.build();
    }

    /** Returns the values of a column in each chunk of a cursor. */
    static List<List<Object>> chunks(Source source, String name) {
        List<List<Object>> chunks = new ArrayList<>();
        try (Dstream cursor = source.open()) {
            while (cursor.next()) {
                chunks.add(objects(cursor.get(name)));
            }
        }
        return chunks;
    }

    static List<Object> valuesOf(Source source, String name) {
        return chunks(source, name).stream().flatMap(List::stream).toList();
    }

    static List<Object> objects(Column column) {
        return IntStream.range(0, column.size())
                .mapToObj(column::getObject)
                .map(value -> value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value)
                .toList();
    }
}
