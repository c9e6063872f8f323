package io.dstream.sources.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.dstream.DstreamException;
import io.dstream.Settings;
import io.dstream.Type;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class SavedFilesTest {
    private static final int ROUNDS = Integer.getInteger("dstream.fuzz.rounds", 2500);
    private static final long SEED = Long.getLong("dstream.fuzz.seed", 5);
    private static final Settings SETTINGS = Settings.defaults().withMemory(16 << 20);
    private static final String REFUSED = "refused";
    private static final List<String> DAMAGE = List.of(
            "\"",
            "\"\"",
            ",",
            ";",
            "\t",
            "|",
            "\n",
            "\r",
            "\r\n",
            " ",
            "\\",
            "#",
            "\0",
            "\u00ff",
            "\u00c3",
            "-",
            "+",
            ".",
            "0",
            "e9",
            "99999999999999999999",
            "NA",
            "/",
            ":",
            "::",
            "sep=",
            "Z");
    private static final List<UnaryOperator<Csv>> OPTIONS = List.of(
            Csv::keepSpaces,
            Csv::keepEmptyRows,
            Csv::noHeader,
            Csv::noQuotes,
            Csv::allText,
            csv -> csv.escape('\\'),
            csv -> csv.comment('#'),
            csv -> csv.delimiter("::"),
            csv -> csv.delimiter(" "),
            csv -> csv.delimiter(", "),
            csv -> csv.skip(1),
            csv -> csv.skipFooter(2),
            csv -> csv.decimal(','),
            csv -> csv.grouping(' '),
            csv -> csv.nullText("0"),
            csv -> csv.dateFormat("d/M/y"),
            csv -> csv.encoding(Charset.forName("windows-1252")),
            csv -> csv.lineColumn("line"),
            csv -> csv.badRows(BadRows.skip()),
            csv -> csv.badRows(BadRows.pad()));

    @Test
    void aTableInAnyUnambiguousSpellingReadsBackAsThatTable() {
        for (int round = 0; round < ROUNDS; round++) {
            Random random = new Random(SEED * ROUNDS + round);
            SavedFile file = new SavedFile(random);
            String text = file.text();
            Reads.Way way = randomWay(random);
            Supplier<String> context = () -> way + "\n" + text;

            Reads.Result result = assertDoesNotThrow(() -> way.read(Reads.bytes(file.encode(text)), SETTINGS), context);

            assertEquals(file.table(), result.table(), context);
        }
    }

    /** A declared type takes its decimal mark from the sample, so then only the other ways of reading may vary. */
    @Test
    void aDamagedFileGivesOneTableOrOneOfOurErrorsHoweverItIsRead() {
        int tables = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Random random = new Random(SEED * ROUNDS + round);
            byte[] bytes = damage(new SavedFile(random).text(), random);
            int[] options = random.ints(0, OPTIONS.size())
                    .distinct()
                    .limit(random.nextInt(4))
                    .toArray();
            Csv csv = Reads.bytes(bytes);
            for (int option : options) {
                csv = OPTIONS.get(option).apply(csv);
            }
            Reads.Way way = randomWay(random);
            boolean declares = random.nextInt(6) == 0;
            if (declares) {
                csv = csv.type(
                        "name b", Type.all().get(random.nextInt(Type.all().size())));
            }
            Reads.Way plainWay = new Reads.Way(1 << 19, declares ? way.sampleSize() : 1 << 18, 1, false);
            String context = way + Arrays.toString(options) + "\n" + new String(bytes, UTF_8);

            String outcome = outcome(csv, plainWay, context);

            assertEquals(outcome, outcome(csv, way, context), context);
            tables += outcome.startsWith(REFUSED) ? 0 : 1;
        }
        assertThat(tables).isBetween(ROUNDS / 5, ROUNDS * 4 / 5);
    }

    private static String outcome(Csv csv, Reads.Way way, String context) {
        return assertTimeoutPreemptively(
                Duration.ofMinutes(1),
                () -> {
                    try {
                        return way.read(csv, SETTINGS).table();
                    } catch (DstreamException ours) {
                        assertThat(ours.getMessage()).as(context).doesNotContain("earlier pass");
                        return REFUSED;
                    } catch (RuntimeException other) {
                        throw new AssertionError(context, other);
                    }
                },
                context);
    }

    private static byte[] damage(String text, Random random) {
        StringBuilder bytes = new StringBuilder(new String(text.getBytes(UTF_8), ISO_8859_1));
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(bytes.length() + 1);
            int end = Math.min(bytes.length(), at + random.nextInt(random.nextInt(8) == 0 ? 400 : 3));
            String piece = DAMAGE.get(random.nextInt(DAMAGE.size()));
            bytes.replace(at, end, piece.repeat(random.nextInt(random.nextInt(20) == 0 ? 200 : 3)));
        }
        return bytes.toString().getBytes(ISO_8859_1);
    }

    private static Reads.Way randomWay(Random random) {
        return new Reads.Way(
                1 + random.nextInt(1 << random.nextInt(11)),
                1 + random.nextInt(1 << random.nextInt(11)),
                1 + random.nextInt(3),
                random.nextBoolean());
    }
}
