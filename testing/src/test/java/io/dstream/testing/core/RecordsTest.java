package io.dstream.testing.core;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.RecordSource;
import io.dstream.RowException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Expr;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.testing.internal.RowSnapshot;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordsTest {
    private record Reading(int trip, Double speed) {}

    private record Numbers(
            boolean on, byte tiny, short small, long large, BigInteger huge, float single, double real) {}

    private record Others(
            String text,
            DayOfWeek day,
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            Instant at,
            Duration span) {}

    @SuppressWarnings("ArrayRecordComponent") // An array is the class of a binary value.
    private record Blob(byte[] v) {}

    private record AsInt(int v) {}

    private record AsLong(long v) {}

    private record AsFloat(float v) {}

    private record AsDouble(double v) {}

    private record AsDay(DayOfWeek v) {}

    private record AsInstant(Instant v) {}

    private record AsText(String v) {}

    private record AsId(UUID v) {}

    private record AsOffset(OffsetDateTime v) {}

    private record Penguin(int bodyMass) {}

    private record Colony(List<Penguin> allBirds) {}

    private record AsSet(Set<String> v) {}

    private record Positive(int v) {
        Positive {
            if (v <= 0) {
                throw new IllegalArgumentException("not positive");
            }
        }
    }

    private static final List<Reading> READINGS = IntStream.range(0, 9)
            .mapToObj(row -> new Reading(row / 2, row == 3 ? null : row * 0.5))
            .toList();

    private static <R extends Record> List<R> read(Source source, Class<R> type) {
        try (Stream<R> records = source.records(type)) {
            return records.toList();
        }
    }

    @Test
    void everyClassOfComponentMakesAColumnAndComesBack() {
        List<Numbers> numbers =
                List.of(new Numbers(true, (byte) -1, (short) 2, Long.MIN_VALUE, Typed.MAX_UINT64, 0.1f, Double.NaN));
        List<Others> others = List.of(
                new Others(
                        "é",
                        DayOfWeek.MONDAY,
                        LocalDate.EPOCH,
                        LocalTime.NOON,
                        LocalDate.EPOCH.atTime(1, 2),
                        Instant.EPOCH,
                        Duration.ofMillis(-1500)),
                new Others(null, null, null, null, null, null, null));
        Source blobs = RecordSource.of(Blob.class, List.of(new Blob(new byte[] {-1, 0})));

        assertRows(
                Pipeline.from(RecordSource.of(Numbers.class, numbers))
                        .schemaTable()
                        .select("type"),
                "type\nbool\nint8\nint16\nint64\nuint64\nfloat32\nfloat64\n");
        assertRows(RecordSource.of(Others.class, others), """
                text,day,date,time,local,at,span
                é,MONDAY,1970-01-01,12:00:00,1970-01-01T01:02:00,1970-01-01T00:00:00Z,-PT1.5S
                ,,,,,,
                """);
        assertThat(read(RecordSource.of(Numbers.class, numbers), Numbers.class)).isEqualTo(numbers);
        assertThat(read(RecordSource.of(Others.class, others), Others.class)).isEqualTo(others);
        assertThat(read(blobs, Blob.class).get(0).v()).containsExactly(-1, 0);
    }

    @EveryMode
    void theSourceKeepsTheContractAndClosesEveryStream(Mode mode) {
        AtomicInteger open = new AtomicInteger();
        Source source = RecordSource.ofStreams(Reading.class, () -> {
                    open.incrementAndGet();
                    return READINGS.stream().onClose(open::decrementAndGet);
                })
                .chunkSize(mode.chunkSize());

        Contract.checkSource(source);
        Contract.checkSource(RecordSource.of(Reading.class, List.of()));
        assertThat(read(source, Reading.class)).isEqualTo(READINGS);
        try (Stream<Reading> records = source.records(Reading.class)) {
            assertThat(records.findFirst()).contains(READINGS.get(0));
            assertThat(open).hasValue(1);
        }
        assertThat(open).hasValue(0);
    }

    @Test
    void recordsOfNoComponentOfManyAndOfVariableArityComeBack() {
        record None() {}
        @SuppressWarnings("ArrayRecordComponent")
        record Bytes(int id, byte... bytes) {}
        record Wide(
                int a,
                int b,
                int c,
                int d,
                int e,
                int f,
                int g,
                int h,
                int i,
                int j,
                int k,
                int l,
                int m,
                int n,
                int o,
                long p,
                String q) {}
        List<Wide> wide = List.of(new Wide(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, null));
        Source bytes = RecordSource.of(Bytes.class, List.of(new Bytes(1, (byte) 2, (byte) 3)));

        assertThat(read(RecordSource.of(Wide.class, wide), Wide.class)).isEqualTo(wide);
        assertThat(read(bytes, Bytes.class).get(0).bytes()).containsExactly(2, 3);
        assertThat(read(bytes, None.class)).containsExactly(new None());
    }

    @Test
    void iteratorGoesOnInBulkFromWhereItStopped() {
        try (Stream<Reading> records = RecordSource.of(Reading.class, READINGS).records(Reading.class)) {
            Iterator<Reading> iterator = records.iterator();
            List<Reading> all = new ArrayList<>(List.of(iterator.next(), iterator.next()));
            iterator.forEachRemaining(all::add);

            assertThat(all).isEqualTo(READINGS);
        }
    }

    @Test
    void endlessLongRecordsComeInChunksThatFitTheBudget() {
        AsText row = new AsText("x".repeat(100_000));
        Source endless = RecordSource.ofStreams(AsText.class, () -> Stream.generate(() -> row));

        try (Dstream scan =
                Driver.scan(Pipeline.from(endless).with(Settings.defaults().withMemory(16 << 20)))) {
            assertThat(scan.next()).isTrue();
            assertThat(scan.chunk().byteSize(0, scan.chunk().size())).isLessThan(4 << 20);
        }
    }

    @Test
    void recordsThatDoNotComeAgainFailTheSecondPass() {
        Iterator<Reading> once = READINGS.iterator();

        try (Dstream cursor = RecordSource.of(Reading.class, () -> once).open()) {
            assertThat(RowSnapshot.remaining(cursor)).hasSize(9);
            cursor.reset();
            assertThatThrownBy(cursor::next).hasMessageContaining("gave 9 rows, but this one 0");
        }
    }

    @Test
    void aRecordThatNoColumnHoldsNamesItsRow() {
        RecordSource<AsInstant> fine = RecordSource.of(
                AsInstant.class, List.of(new AsInstant(Instant.EPOCH), new AsInstant(Instant.ofEpochSecond(0, 1))));

        assertThatThrownBy(fine.withType("v", Type.INSTANT)::memCopy)
                .hasMessageContainingAll("row 2, column \"v\"", "inNanoseconds");
        assertRows(fine.inNanoseconds("v"), "v\n1970-01-01T00:00:00Z\n1970-01-01T00:00:00.000000001Z\n");
        assertThatThrownBy(RecordSource.of(AsInt.class, Arrays.asList(new AsInt(1), null))::memCopy)
                .hasMessageContainingAll("row 2", "null");
        assertThatThrownBy(() -> RecordSource.of(AsSet.class, List.of()))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("Set v of AsSet");
    }

    @EveryMode
    void componentsFindTheirColumnsAsNamesDoAndNoOtherIsRead(Mode mode) {
        Csv csv = Csv.parse("SPEED,bad,Trip\n1,x,7\n,x,8\n3,x,9\n4,x,10\n2.5,x,11\n");

        assertThat(read(mode.from(csv), Reading.class))
                .containsExactly(
                        new Reading(7, 1.0),
                        new Reading(8, null),
                        new Reading(9, 3.0),
                        new Reading(10, 4.0),
                        new Reading(11, 2.5));
        assertThat(read(csv.type("bad", Type.INT64), Reading.class)).hasSize(5);
        assertThatThrownBy(() -> read(mode.from(csv), AsInt.class)).hasMessageStartingWith("No column \"v\"");
        assertThatThrownBy(() -> read(mode.csv("v\nten\n"), AsInt.class)).isInstanceOf(TypeException.class);
    }

    @Test
    void aComponentTakesItsWordsHoweverTheyAreJoined() {
        for (String name : List.of("body_mass", "BODY_MASS", "Body Mass", "body-mass", "body.mass")) {
            assertThat(read(Csv.parse("k," + name + "\n1,7\n"), Penguin.class)).containsExactly(new Penguin(7));
        }
        Source nested = DataFrame.builder()
                .add(
                        "all_birds",
                        Type.parse("list<record<k: int8, body_mass: int64>>"),
                        List.of(Map.of("body_mass", 7)))
                .build();

        assertThat(read(nested, Colony.class)).containsExactly(new Colony(List.of(new Penguin(7))));
        assertThatThrownBy(() -> read(Csv.parse("_v\n1\n"), AsInt.class)).hasMessageStartingWith("No column \"v\"");
    }

    @Test
    void anExactNameWinsAndOtherwiseTwoThatFitAreNamed() {
        assertThat(read(Csv.parse("body_mass,bodyMass\n1,2\n"), Penguin.class)).containsExactly(new Penguin(2));
        assertThatThrownBy(() -> read(Csv.parse("body_mass,BodyMass\n1,2\n"), Penguin.class))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("int bodyMass of Penguin: body_mass, BodyMass");
    }

    @Test
    void shortTextsThatRepeatAreNotMistakenForEachOther() {
        List<AsText> texts = IntStream.range(0, 3000)
                .mapToObj(row -> new AsText((row % 7 == 0 ? "" : "é" + row % 500) + "\0".repeat(row % 6)))
                .toList();

        assertThat(read(RecordSource.of(AsText.class, texts), AsText.class)).isEqualTo(texts);
    }

    @Test
    void aUuidIsTextAndIsAlsoReadFromSixteenBytes() {
        String text = "00010203-0405-0607-0809-0a0b0c0d0e0f";
        List<AsId> ids = List.of(new AsId(UUID.fromString(text)));
        byte[] bytes = HexFormat.of().parseHex(text.replace("-", ""));

        assertRows(RecordSource.of(AsId.class, ids), "v\n" + text + "\n");
        assertThat(read(Typed.column(Type.STRING, text.toUpperCase(Locale.ROOT)), AsId.class))
                .isEqualTo(ids);
        assertThat(read(Typed.column(Type.BINARY, (Object) bytes), AsId.class)).isEqualTo(ids);
        assertThatThrownBy(() -> read(Typed.column(Type.BINARY, (Object) new byte[17]), AsId.class))
                .isInstanceOf(RowException.class);
    }

    @Test
    void anOffsetDateTimeIsItsInstantAndComesBackInUtc() {
        Source source = RecordSource.of(
                AsOffset.class, List.of(new AsOffset(OffsetDateTime.parse("2024-03-01T01:00:00.000000001+02:00"))));

        assertThat(read(source, AsOffset.class))
                .containsExactly(new AsOffset(OffsetDateTime.parse("2024-02-29T23:00:00.000000001Z")));
    }

    @EveryMode
    void aValueThatAComponentCannotHoldNamesRowAndColumn(Mode mode) {
        assertRefused(mode, AsInt.class, Type.INT64, Integer.MAX_VALUE, null);
        assertRefused(mode, AsInt.class, Type.INT64, Integer.MIN_VALUE, 1L << 31);
        assertRefused(mode, AsInt.class, Type.FLOAT64, 2.0, 2.5);
        assertRefused(mode, AsLong.class, Type.FLOAT64, -0x1p63, 0x1p63);
        assertRefused(mode, AsLong.class, Type.FLOAT64, 0, Double.NaN);
        assertRefused(mode, AsLong.class, Type.UINT64, Long.MAX_VALUE, Typed.MAX_UINT64);
        assertRefused(mode, AsDouble.class, Type.INT64, 1L << 60, (1L << 53) + 1);
        assertRefused(mode, AsDouble.class, Type.FLOAT64, Double.NaN, null);
        assertRefused(mode, AsFloat.class, Type.FLOAT64, 0.5, 0.1);
        assertRefused(mode, AsDay.class, Type.STRING, "FRIDAY", "Payday");
        assertRefused(mode, AsId.class, Type.STRING, new UUID(1, 2).toString(), "1-2-3-4-5");
        assertRefused(mode, AsId.class, Type.STRING, new UUID(1, 2).toString(), "100000000-000-0000-0000-000000000000");
    }

    private static void assertRefused(Mode mode, Class<? extends Record> record, Type type, Object good, Object bad) {
        assertThatThrownBy(() -> read(mode.from(Typed.column(type, good, good, good, bad)), record))
                .isInstanceOf(RowException.class)
                .hasMessageStartingWith("row 4, column \"v\"");
    }

    @Test
    void whatARecordThrowsComesThroughAsItIs() {
        assertThat(read(Typed.column(Type.INT64, 1), Positive.class)).containsExactly(new Positive(1));
        assertThatThrownBy(() -> read(Typed.column(Type.INT64, 0), Positive.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("not positive");
    }

    @Test
    void aColumnWithNoValuesGivesNullsToAnyComponentThatTakesThem() {
        record Boxed(@Nullable Double v, @Nullable LocalDate day) {}
        record Primitive(double v) {}
        Source empty = Csv.parse("k,v,day\na,,\n");

        assertThat(empty.records(Boxed.class)).containsExactly(new Boxed(null, null));
        assertThatThrownBy(() -> empty.records(Primitive.class).toList()).hasMessageContaining("cannot hold a null");
    }

    @Test
    void aLateValueInAColumnThatSeemedEmptyIsRead(@TempDir Path folder) throws IOException {
        record Boxed(@Nullable Double v) {}
        Path file = Files.writeString(folder.resolve("late.csv"), "k,v\n" + "a,\n".repeat(20_000) + "b,2.5\n");

        assertThat(Csv.read(file).blockSize(10_000).sampleSize(1_000).records(Boxed.class))
                .endsWith(new Boxed(2.5));
    }

    @Test
    void whatARecordHoldsCanBeALiteral() {
        record Event(UUID id, OffsetDateTime at) {}
        Event event = new Event(new UUID(1, 2), OffsetDateTime.parse("2026-01-01T10:00:00.000000001+02:00"));
        Pipeline events =
                Pipeline.from(RecordSource.of(Event.class, List.of(event, new Event(new UUID(1, 3), event.at()))));

        assertRows(
                events.filter(Expr.col("id").eq(event.id()).and(Expr.col("at").eq(event.at())))
                        .count(),
                "rows\n1\n");
    }
}
