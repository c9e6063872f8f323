package io.dstream.sources.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.internal.exec.Driver;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads a source in every way that must not matter, so that each oddity falls in the sample and past it, inside a block
 * and across two, before a reset and after. A table is shown as lines of values between bars, led by names and types.
 */
final class Reads {
    private static final int DEFAULT_SAMPLE = 1 << 17;
    private static final List<Way> WAYS = List.of(
            new Way(1 << 19, DEFAULT_SAMPLE, 2, false),
            new Way(1, 1, 1, false),
            new Way(7, 1, 4, true),
            new Way(16, 9, 3, false),
            new Way(33, DEFAULT_SAMPLE, 1, true),
            new Way(1 << 19, 1, 1, false));

    private Reads() {}

    record Result(String table, List<String> notices) {}

    /** With {@code scansFirst}, it reads as user code does: true types, a false start, and then a whole pass. */
    record Way(int blockSize, int sampleSize, int threads, boolean scansFirst) {
        Result read(Csv csv, Settings base, String... columns) {
            List<String> notices = new ArrayList<>();
            Settings settings = base.withThreads(threads).withNotices(notices::add);
            Csv source = csv.blockSize(blockSize).sampleSize(sampleSize);
            String table = Driver.run(settings, run -> {
                run.expectResets();
                Schema schema = source.draftSchema(run);
                BitSet wanted = columns.length == 0 ? Request.allColumns(schema) : new BitSet();
                List.of(columns).forEach(name -> wanted.set(schema.position(name)));
                try (Dstream rows = source.scan(new Request(run, wanted))) {
                    if (scansFirst) {
                        run.confirmGuesses();
                        rows.next();
                        rows.reset();
                    }
                    return show(rows, wanted);
                }
            });
            return new Result(table, notices);
        }
    }

    static Csv bytes(byte[] content) {
        return Csv.read(new ByteArrayInputStream(content), "text");
    }

    /** Returns the table, having checked that it is the same in every way, and the notices of the default way. */
    static Result read(Csv csv, String... columns) {
        Result first = WAYS.get(0).read(csv, Settings.defaults(), columns);
        for (Way way : WAYS) {
            assertEquals(
                    first.table(), way.read(csv, Settings.defaults(), columns).table(), way::toString);
        }
        return first;
    }

    /** Asserts the table, and that there is exactly one notice for each given part of one. */
    static void assertReads(Csv csv, String expected, String... notices) {
        Result result = read(csv);
        assertEquals(expected, result.table());
        assertThat(result.notices()).hasSize(notices.length);
        for (String notice : notices) {
            assertThat(result.notices()).anySatisfy(given -> assertThat(given).contains(notice));
        }
    }

    static void assertReads(String text, String expected, String... notices) {
        assertReads(Csv.parse(text), expected, notices);
    }

    static void assertFails(Csv csv, String... parts) {
        for (Way way : WAYS) {
            DstreamException failure =
                    assertThrows(DstreamException.class, () -> way.read(csv, Settings.defaults()), way::toString);
            assertThat(failure.getMessage()).as(way.toString()).contains(parts);
        }
    }

    static void assertFails(String text, String... parts) {
        assertFails(Csv.parse(text), parts);
    }

    /** Returns a file with a key and the given values, so that blank ones do not make empty rows. */
    static Csv column(String separator, String... values) {
        return Csv.parse(IntStream.range(0, values.length)
                .mapToObj(row -> "k" + separator + values[row] + "\n")
                .collect(Collectors.joining("", "key" + separator + "v\n", "")));
    }

    /** Asserts the type and the values, such as {@code int64: 1 | null}, of a {@link #column}. */
    static void assertColumn(Csv csv, String expected, String... notices) {
        String[] parts = expected.split(": ", 2);
        assertReads(csv, "key:string|v:" + parts[0] + "\nk|" + parts[1].replace(" | ", "\nk|") + "\n", notices);
    }

    static String show(Dstream rows, BitSet columns) {
        StringBuilder text = new StringBuilder(columns.stream()
                .mapToObj(rows.schema()::field)
                .map(field -> field.name() + ":" + field.type())
                .collect(Collectors.joining("|", "", "\n")));
        while (rows.next()) {
            Chunk chunk = rows.chunk();
            for (int index = 0; index < chunk.size(); index++) {
                int row = index;
                text.append(columns.stream()
                        .mapToObj(position -> chunk.column(position).text(row))
                        .collect(Collectors.joining("|", "", "\n")));
            }
        }
        return text.toString();
    }
}
