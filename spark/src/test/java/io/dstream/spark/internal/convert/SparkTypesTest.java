package io.dstream.spark.internal.convert;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.spark.OnSpark;
import io.dstream.spark.Sessions;
import io.dstream.spark.SparkSource;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkTypesTest {
    private static final SparkSession SPARK = Sessions.local();

    @TempDir
    Path folder;

    /** A value of each type, by its name, and how Spark prints it. */
    private static final Object[][] ALL_VALUES = {
        {"int8", -128, "-128"},
        {"int16", -32768, "-32768"},
        {"int32", Integer.MIN_VALUE, "-2147483648"},
        {"int64", Long.MIN_VALUE, "-9223372036854775808"},
        {"uint8", 255, "255"},
        {"uint16", 65535, "65535"},
        {"uint32", 4294967295L, "4294967295"},
        {"uint64", new BigInteger("18446744073709551615"), "18446744073709551615"},
        {"float32", 1.5, "1.5"},
        {"float64", Double.NaN, "NaN"},
        {"bool", true, "true"},
        {"string", "né", "né"},
        {"binary", new byte[] {65, 66}, "AB"},
        {"date", LocalDate.parse("1500-03-01"), "1500-03-01"},
        {"time", LocalTime.parse("23:59:59.000001"), "23:59:59.000001"},
        {"time(ns)", LocalTime.parse("23:59:59.000000001"), "23:59:59.000000001"},
        {"timestamp", LocalDateTime.parse("9999-12-31T10:00:00.25"), "9999-12-31 10:00:00.25"},
        {"instant", Instant.parse("1969-12-31T23:59:59.5Z"), "1969-12-31 23:59:59.5"},
        {"duration", Duration.ofMillis(-1500), "INTERVAL '-0 00:00:01.5' DAY TO SECOND"},
        {"decimal(5,2)", new BigDecimal("-123.45"), "-123.45"},
        {"decimal(38,1)", new BigDecimal("-12345678901234567890123.5"), "-12345678901234567890123.5"},
        {"list<list<uint8>>", Arrays.asList(Arrays.asList(200, null), null, List.of()), "[[200, null], null, []]"},
        {"record<a: string, b: list<record<c: int64>>>", Map.of("b", List.of(Map.of("c", 7))), "{null, [{7}]}"},
    };

    private static final Object[][] VALUES =
            Arrays.stream(ALL_VALUES).filter(value -> isInThisSpark(value[0])).toArray(Object[][]::new);

    private static boolean isInThisSpark(Object type) {
        return type.equals("time") ? Sessions.isAtLeast(4, 1) : !type.equals("time(ns)") || Sessions.isAtLeast(4, 3);
    }

    private static DataFrame everyType() {
        FrameBuilder frame = DataFrame.builder().add("row", new long[] {1, 2, 3});
        for (int index = 0; index < VALUES.length; index++) {
            Object value = VALUES[index][1];
            frame.add("c" + index, Type.parse((String) VALUES[index][0]), value, null, value);
        }
        return frame.build();
    }

    @Test
    void sparkSeesTheValuesThatWereSaved() {
        Dataset<Row> rows = Sessions.through(SPARK, everyType(), folder.resolve("all.dstream"));

        String[] casts = IntStream.range(0, VALUES.length)
                .mapToObj(index -> "cast(c" + index + " as string)")
                .toArray(String[]::new);
        List<Row> texts = rows.selectExpr(casts).collectAsList();

        for (int index = 0; index < VALUES.length; index++) {
            assertThat(texts.get(1).isNullAt(index)).isTrue();
            assertThat(texts.get(2).getString(index)).isEqualTo(VALUES[index][2]);
        }
    }

    @Test
    void everyTypeComesBackThroughStepsFilesAndTheDriver() throws IOException {
        Dataset<Row> rows = Sessions.through(SPARK, everyType(), folder.resolve("all.dstream"));
        Dataset<Row> stepped = OnSpark.by("row").run(rows, steps -> steps);
        Sessions.save(stepped, "append", folder.resolve("out"));

        for (Pipeline back : List.of(SparkSource.of(stepped), Sessions.parts(folder.resolve("out")))) {
            assertThat(back.schema()).isEqualTo(everyType().schema());
            assertSameRows(back.sort("row"), everyType());
        }
    }

    @Test
    void typesWithNoCounterpartAreRefusedByName() {
        assertThatThrownBy(() -> SparkSource.of(SPARK.sql("select array(map(1, 2)) as m")))
                .hasMessageContaining("\"m\" holds Spark's map<int,int>");
        assertThatThrownBy(() -> SparkSource.of(SPARK.sql("select interval 1 year as y")))
                .hasMessageContaining("\"y\" holds Spark's interval year");
        Source nanos = DataFrame.builder()
                .add("t", Type.parse("instant(ns)"), Instant.EPOCH)
                .build();
        assertThatThrownBy(() -> Sessions.through(SPARK, nanos, folder.resolve("ns.dstream")))
                .hasMessageContaining("\"t\" holds instant(ns)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"time", "time(ns)"})
    void timesOfDayAreRefusedByNameWhereSparkHasNone(String type) {
        Schema schema = Schema.of(new Field("t", Type.parse(type)));

        if (isInThisSpark(type)) {
            assertThat(SparkTypes.fromSpark(SparkTypes.toSpark(schema))).isEqualTo(schema);
        } else {
            assertThatThrownBy(() -> SparkTypes.toSpark(schema))
                    .hasMessageContaining("\"t\" holds " + type + ", for which this version of Spark has no type");
        }
    }

    @Test
    void valuesThatOurTypeCannotHoldAreErrors() {
        Source small = DataFrame.builder().add("x", Type.UINT8, 1).build();
        Dataset<Row> widened =
                Sessions.through(SPARK, small, folder.resolve("x.dstream")).union(SPARK.sql("select 300S"));

        assertThatThrownBy(() -> SparkSource.of(widened).memCopy()).hasMessageContaining("as uint8, but now holds 300");
        assertThatThrownBy(() -> SparkSource.of(SPARK.sql("select cast(x'ff' as string) as s"))
                        .memCopy())
                .hasMessageContaining("not UTF-8");
    }
}
