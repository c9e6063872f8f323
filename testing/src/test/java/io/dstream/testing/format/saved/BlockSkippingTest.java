package io.dstream.testing.format.saved;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.saved.Load;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockSkippingTest {
    private static final List<String> OPERATORS = List.of("<", "<=", "=", "!=", ">=", ">");

    @TempDir
    Path folder;

    private Path save(Source table) {
        Path file = folder.resolve("a.dstream");
        Pipeline.from(table).with(SaveAndLoadTest.SMALL_BLOCKS).into(Save.to(file));
        return file;
    }

    /** Returns the numbers from 0 to 19,999, of which the first block fails if its values are read. */
    private Pipeline damagedAtTheStart() throws IOException {
        Path file = save(DataFrame.builder()
                .add("n", LongStream.range(0, 20_000).toArray())
                .build());
        byte[] bytes = Files.readAllBytes(file);
        int afterHeaderAndDirectory = 16 + 28;
        bytes[afterHeaderAndDirectory] ^= 1;
        return Pipeline.from(Load.from(Files.write(file, bytes)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"n >= 19990", "19989 < n", "n between 10000 and 10009", "n is not null and n > 19989.0"})
    void blocksThatAFilterRulesOutAreNotRead(String condition) throws IOException {
        Pipeline table = damagedAtTheStart();

        assertRows(table.dropNA().filter("n != -1").filter(condition).count(), "rows\n10\n");
        assertThatThrownBy(table.filter(condition + " or n < 0").count()::memCopy)
                .hasMessageContaining("damaged");
    }

    @Test
    void unusedColumnsAreNotRead() throws IOException {
        assertRows(damagedAtTheStart().count(), "rows\n20000\n");
    }

    @Test
    void failuresKeepTheirRowNumbers() {
        Pipeline table = Pipeline.from(Load.from(save(DataFrame.builder()
                .add("n", LongStream.range(0, 20_000).toArray())
                .build())));

        assertThatThrownBy(table.filter("n >= 15000 and cast(n as uint8) > 0")::memCopy)
                .hasMessageContaining("row 15001,");
        assertThatThrownBy(table.filter("cast(n as uint8) > 0").filter("n >= 15000")::memCopy)
                .hasMessageContaining("row 257,");
        assertThatThrownBy(table.filter("n >= 15000").convert("n", Type.UINT8)::memCopy)
                .hasMessageContaining("row 1,");
    }

    @Test
    void skippingChangesNoResult() {
        assertSameAsUnsaved(
                Type.FLOAT64,
                List.of(Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, 2.0, Double.POSITIVE_INFINITY, Double.NaN),
                "-1.5",
                "0",
                "-0.0",
                "2",
                "cast('Infinity' as float64)",
                "cast('NaN' as float64)",
                "null");
        assertSameAsUnsaved(Type.FLOAT32, List.of((double) 0.1f, 16777216.0), "0.1", "16777217", "1e300");
        assertSameAsUnsaved(
                Type.UINT64,
                List.of(BigInteger.ZERO, BigInteger.TWO.pow(63), Typed.MAX_UINT64),
                "0",
                "-1",
                "9223372036854775807",
                "9223372036854775808",
                "18446744073709551615");
        assertSameAsUnsaved(
                Type.INT64,
                List.of(Long.MIN_VALUE, -1L, 2L, Long.MAX_VALUE),
                "-9223372036854775808",
                "-1",
                "1.5",
                "9223372036854775807");
        assertSameAsUnsaved(
                Type.STRING,
                List.of("", "a", "a\0", "abcdefgh", "abcdefghi", "abcdefghj", "é"),
                "''",
                "'a'",
                "'abcdefghi'",
                "'z'");
        assertSameAsUnsaved(
                Type.DATE,
                List.of(LocalDate.of(1969, 1, 1), LocalDate.of(2026, 1, 2)),
                "'2026-01-02'",
                "'2026-01-02T10:00:00'");
    }

    /** Each value is a file, and so a block, of its own, which makes every bound as tight as it can be. */
    private void assertSameAsUnsaved(Type type, List<Object> values, String... constants) {
        List<Object> all = new ArrayList<>(values);
        all.add(null);
        List<Path> files = new ArrayList<>();
        for (Object value : all) {
            files.add(folder.resolve(files.size() + ".dstream"));
            Typed.column(type, new Object[] {value}).into(Save.to(files.get(files.size() - 1)));
        }
        Pipeline unsaved = Pipeline.from(Typed.column(type, all.toArray()));
        for (String constant : constants) {
            for (String operator : OPERATORS) {
                for (String condition : List.of("v " + operator + " " + constant, constant + " " + operator + " v")) {
                    assertThat(RandomTables.contents(
                                    Pipeline.from(Load.from(files)).filter(condition)))
                            .as(type + ": " + condition)
                            .isEqualTo(RandomTables.contents(unsaved.filter(condition)));
                }
            }
        }
    }
}
