package io.dstream.testing.format.parquet;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.arrow.SourceReader;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NullType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What other writers say about their values outside the annotations. Arrow's own library encodes its schemas here. */
class ParquetMetadataTest {
    private static final String ARROW = "ARROW:schema";

    @TempDir
    Path folder;

    private int files;

    private Path write(Source table, String... keysAndValues) throws IOException {
        Path file = ParquetTables.write(
                table, Settings.defaults(), ParquetCodec.NONE, folder.resolve(files++ + ".parquet"));
        return ParquetEdits.editFooter(file, footer -> {
            for (int index = 0; index < keysAndValues.length; index += 2) {
                footer.addToKey_value_metadata(new KeyValue(keysAndValues[index]).setValue(keysAndValues[index + 1]));
            }
        });
    }

    private static String encode(Field... fields) {
        return Base64.getEncoder().encodeToString(new Schema(List.of(fields)).serializeAsMessage());
    }

    private Path noted(Type stored, long value, ArrowType type) throws IOException {
        return write(Typed.column(stored, value), ARROW, encode(Field.nullable("v", type)));
    }

    @Test
    void durationsOfAllUnitsAreReadTogetherAndSkippedByTheirTrueValues() throws IOException {
        List<Path> units = new ArrayList<>();
        for (TimeUnit unit : List.of(TimeUnit.SECOND, TimeUnit.MILLISECOND, TimeUnit.MICROSECOND)) {
            units.add(noted(Type.INT64, 90, new ArrowType.Duration(unit)));
        }
        assertRows(Parquet.read(units), "v\nPT1M30S\nPT0.09S\nPT0.00009S\n");
        assertRows(Pipeline.from(Parquet.read(units)).filter("v > cast('PT1S' as duration)"), "v\nPT1M30S\n");
        assertRows(
                Parquet.read(noted(Type.INT64, 90, new ArrowType.Duration(TimeUnit.NANOSECOND))), "v\nPT0.00000009S\n");
    }

    @Test
    void timesThatParquetHasNoAnnotationForAreNotBareIntegers() throws IOException {
        assertRows(
                Parquet.read(noted(Type.INT64, 61, new ArrowType.Timestamp(TimeUnit.SECOND, "Asia/Tokyo"))),
                "v\n1970-01-01T00:01:01Z\n");
        assertRows(Parquet.read(noted(Type.INT32, 61, new ArrowType.Time(TimeUnit.SECOND, 32))), "v\n00:01:01\n");
        assertRows(
                Parquet.read(noted(Type.INT64, -86_400_000, new ArrowType.Date(DateUnit.MILLISECOND))),
                "v\n1969-12-31\n");
        assertThatThrownBy(Parquet.read(
                        noted(Type.INT64, Long.MAX_VALUE / 1000, new ArrowType.Duration(TimeUnit.SECOND)))::memCopy)
                .hasMessageContaining("out of range for a duration");
    }

    @Test
    void nestedLeavesAreMatchedInOrderAndAStaleSchemaIsIgnored() throws IOException {
        Field seconds = Field.nullable("item", new ArrowType.Duration(TimeUnit.SECOND));
        String list = encode(new Field("v", FieldType.nullable(ArrowType.LargeList.INSTANCE), List.of(seconds)));
        assertThat(Parquet.read(write(Typed.column(Type.listOf(Type.INT64), List.of(1, 2)), ARROW, list))
                        .getCol("v")
                        .text(0))
                .isEqualTo("[\"PT1S\",\"PT2S\"]");

        assertRows(Parquet.read(write(Csv.parse("v,item\n1,2.5\n"), ARROW, encode(seconds))), "v,item\n1,2.5\n");
        assertThatThrownBy(Parquet.read(write(Csv.parse("v\n1\n"), ARROW, list.substring(0, 40)))::schema)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("its ARROW:schema cannot be decoded");
    }

    @Test
    void durationsUnderTheKeyOfEarlierReleasesAreStillRead() throws IOException {
        assertRows(Parquet.read(write(Typed.column(Type.INT64, 5), "dstream.type.v", "duration")), "v\nPT0.000005S\n");
    }

    @Test
    void arrowDecodesTheSchemaThatWeWrite() throws IOException {
        DataFrame table = ParquetTables.random(new Random(3), 1);
        List<Schema> noted = new ArrayList<>();
        ParquetEdits.editFooter(write(table), footer -> {
            assertThat(footer.key_value_metadata).extracting(KeyValue::getKey).containsExactly(ARROW);
            byte[] message = Base64.getDecoder().decode(footer.key_value_metadata.get(0).value);
            noted.add(Schema.deserializeMessage(ByteBuffer.wrap(message)));
        });
        try (RootAllocator memory = new RootAllocator();
                ArrowReader reader = SourceReader.open(table, memory)) {
            assertThat(noted.get(0).toString())
                    .isEqualTo(reader.getVectorSchemaRoot()
                            .getSchema()
                            .toString()
                            .replaceAll("item: |\\$data\\$: ", "element: "));
        }
    }

    @Test
    void theNullTypeTakesTheTypeOfWhatItMeets() throws IOException {
        Path file = write(Csv.parse("k,v\n,1\n").type("k", Type.INT32));
        ParquetEdits.editFooter(
                file, footer -> footer.schema.get(1).setLogicalType(LogicalType.UNKNOWN(new NullType())));
        Pipeline table = Pipeline.from(Parquet.read(file));

        assertRows(table.stack(Csv.parse("k,v\nx,3\n")), "k,v\n,1\nx,3\n");
        assertRows(table.stack(Csv.parse("k,v\n2020-01-02,3\n")), "k,v\n,1\n2020-01-02,3\n");
    }

    /** The stored day is the one that the Julian calendar calls by the expected name. */
    @ParameterizedTest
    @CsvSource({
        "org.apache.spark.legacyDateTime,'',1500-06-25,1500-06-15",
        "org.apache.spark.legacyDateTime,'',0000-12-30,0001-01-01",
        "org.apache.spark.legacyDateTime,'',1582-10-14,1582-10-04",
        "org.apache.spark.legacyDateTime,'',1582-10-15,1582-10-15",
        "org.apache.spark.version,2.4.8,1500-06-25,1500-06-15",
        "org.apache.spark.sql.parquet.row.metadata,{},1500-06-25,1500-06-15",
        "org.apache.spark.version,3.0.0,1500-06-25,1500-06-25",
        "org.apache.spark.legacyINT96,'',1500-06-25,1500-06-25",
        "writer.date.proleptic,false,1500-06-25,1500-06-15"
    })
    void oldCalendarsKeepTheDateThatTheWriterShowed(String key, String value, LocalDate stored, String shown)
            throws IOException {
        Pipeline table = Pipeline.from(Parquet.read(write(Typed.column(Type.DATE, stored), key, value)));
        assertRows(table.filter("v = '" + shown + "'"), "v\n" + shown + "\n");
    }

    /** In 1500 the old calendar has Los Angeles 8 hours behind, and ours 7:52:58. */
    @Test
    void oldInstantsKeepTheClockReadingInTheWritersZone() throws IOException {
        String[] keys = {"org.apache.spark.legacyDateTime", "", "org.apache.spark.timeZone", "America/Los_Angeles"};
        Path file = write(Typed.column(Type.INSTANT, Instant.parse("1500-06-25T20:00:00.5Z"), Instant.EPOCH), keys);
        assertRows(Parquet.read(file), "v\n1500-06-15T19:52:58.5Z\n1970-01-01T00:00:00Z\n");
        assertRows(
                Pipeline.from(Parquet.read(file)).filter("v < '1500-06-16T00:00:00Z'"), "v\n1500-06-15T19:52:58.5Z\n");

        Path local = write(Typed.column(Type.TIMESTAMP, LocalDateTime.parse("1500-06-25T00:00")), keys);
        assertRows(Parquet.read(local), "v\n1500-06-25T00:00:00\n");
    }

    private static byte[] int96(String time) {
        LocalDateTime local = LocalDateTime.parse(time);
        return int96(
                local.toLocalTime().toNanoOfDay(), (int) local.toLocalDate().toEpochDay() + 2_440_588);
    }

    private static byte[] int96(long nanos, int julianDay) {
        return ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(nanos)
                .putInt(julianDay)
                .array();
    }

    private Path int96File(byte[] value, String... keysAndValues) throws IOException {
        return ParquetEdits.retype(
                write(Typed.column(Type.BOOL, true), keysAndValues),
                value,
                leaf -> leaf.setType(org.apache.parquet.format.Type.INT96));
    }

    @Test
    void int96HasAKeyOfItsOwnForTheOldCalendar() throws IOException {
        byte[] stored = int96("1500-06-25T12:00");
        assertRows(Parquet.read(int96File(stored, "org.apache.spark.legacyINT96", "")), "v\n1500-06-15T12:00:00\n");
        assertRows(Parquet.read(int96File(stored, "org.apache.spark.version", "3.0.3")), "v\n1500-06-15T12:00:00\n");
        assertRows(Parquet.read(int96File(stored, "org.apache.spark.version", "3.1.0")), "v\n1500-06-25T12:00:00\n");
    }

    @ParameterizedTest
    @CsvSource({
        "2020-01-01T00:00:00,9999-12-31T23:59:59.999999,9999-12-31T23:59:59.999999,timestamp,''",
        "2020-01-01T00:00:00,2020-01-01T00:00:00.000000001,2020-01-01T00:00:00.000000001,timestamp(ns),''",
        "2020-01-01T00:00:00,9999-12-31T23:59:59.999999999,9999-12-31T23:59:59.999999,timestamp,end of time",
        "2020-01-01T00:00:00.000000001,9999-12-31T00:00:00,9999-12-31T00:00:00,string,read as text"
    })
    void int96TakesATypeThatHoldsTheValuesOfAllFiles(
            String first, String second, String read, String type, String notice) throws IOException {
        List<String> notices = new ArrayList<>();
        Parquet both = Parquet.read(int96File(int96(first)), int96File(int96(second)));

        assertThat(both.schema().field(0).type()).hasToString(type);
        assertRows(
                Pipeline.from(both).with(Settings.defaults().withNotices(notices::add)),
                "v\n" + first + "\n" + read + "\n");
        assertThat(notices).hasSize(notice.isEmpty() ? 0 : 1).allMatch(text -> text.contains(notice));
    }

    @Test
    void int96WrapsAsSparkDoesInItsLastYears() throws IOException {
        long microsPerDay = 86_400_000_000L;
        long julian = LocalDate.of(290_000, 12, 30).toEpochDay() * microsPerDay + 2_440_588 * microsPerDay;
        Path file = int96File(int96(julian % microsPerDay * 1000, (int) (julian / microsPerDay)));
        assertThat(Typed.valuesOf(Parquet.read(file), "v")).containsExactly(LocalDateTime.of(290_000, 12, 30, 0, 0));
    }

    @Test
    void integersOf128BitsAreDecimals() throws IOException {
        Path file =
                write(Typed.column(Type.BOOL, true), ARROW, encode(Field.nullable("v", new ArrowType.Int(128, true))));
        byte[] minusTwo = ByteBuffer.allocate(16)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(-2)
                .putLong(-1)
                .array();
        ParquetEdits.retype(
                file,
                minusTwo,
                leaf -> leaf.setType(org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY)
                        .setType_length(16));
        assertRows(Parquet.read(file), "v\n-2\n");
    }

    @Test
    void aRecordWithOneNameTwiceSpoilsNoOtherColumn() throws IOException {
        Path file = write(Jsonl.parse("{\"a\":1,\"r\":{\"x\":1,\"y\":2}}\n"));
        ParquetEdits.editFooter(file, footer -> footer.schema.get(4).setName("x"));

        assertRows(Pipeline.from(Parquet.read(file)).select("a"), "a\n1\n");
        assertThatThrownBy(Parquet.read(file)::memCopy)
                .hasMessageContaining("column \"r\": a name that two fields have");
    }
}
