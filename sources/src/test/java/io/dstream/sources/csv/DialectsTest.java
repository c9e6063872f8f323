package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertColumn;
import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;
import static io.dstream.sources.csv.Reads.column;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dstream.Settings;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Escapes, comments and long separators, among records that have none and so take the tuned path. */
class DialectsTest {
    private final Random random = new Random(8);

    @Test
    void valuesAreReadBackHoweverTheyAreSpelt() {
        for (int round = 0; round < 1500; round++) {
            Spelling spelling = new Spelling(
                    pick(List.of(",", ",", "\t", "::", "§")),
                    pick(List.of("\n", "\r\n", "\r", "\r\r\n")),
                    random.nextBoolean(),
                    random.nextBoolean());
            int width = 2 + random.nextInt(3);
            int rarity = 1 + random.nextInt(12);
            StringBuilder text = new StringBuilder();
            StringBuilder expected = new StringBuilder();
            for (int rows = 1 + random.nextInt(80); rows > 0; rows--) {
                if (spelling.hasComments && random.nextInt(2 * rarity) == 0) {
                    text.append('#').append(oddText(spelling, "x")).append(spelling.lineEnd);
                }
                StringJoiner record = new StringJoiner(spelling.separator, "", spelling.lineEnd);
                StringJoiner values = new StringJoiner("|", "", "\n");
                for (int field = 0; field < width; field++) {
                    String value = random.nextInt(rarity) == 0 ? oddText(spelling, pick(List.of("\n", "\r"))) : "ab";
                    record.add(spelling.of(value, random.nextBoolean()));
                    values.add(value);
                }
                text.append(record);
                expected.append(values);
            }
            int blockSize = 1 + random.nextInt(1 << random.nextInt(12));
            Reads.Way way = new Reads.Way(blockSize, blockSize, 1 + random.nextInt(4), random.nextBoolean());

            String table = way.read(spelling.reader(text.toString()), Settings.defaults())
                    .table();

            assertEquals(expected.toString(), table.substring(table.indexOf('\n') + 1), () -> way + "\n" + text);
        }
    }

    @Test
    void anEscapeInOneFieldLeavesTheOthersAsTheyStand() {
        assertReads(
                Csv.parse("a,b,c\nx\\,y,,NA\nz,,7\n").escape('\\'),
                "a:string|b:string|c:int64\nx,y|null|null\nz|null|7\n");
    }

    @Test
    void anEscapeProtectsTheFirstCharacterOfTheSeparatorAndNoneThatStartsAlike() {
        assertColumn(
                column("§:", "a\\§:b", "a\\§b", "a\\©b\\\\").delimiter("§:").escape('\\'),
                "string: a§:b | a§b | a\\©b\\");
    }

    @Test
    void aLineEndThatAnEscapeSplitsCountsOnce() {
        assertFails(Csv.parse("a,b\r\n1,x\\\r\n2,y\r\n3\r\n").escape('\\'), "line 4");
    }

    @Test
    void anErrorNamesTheQuotingUnderWhichItsLineIsARow() {
        assertFails("a,b\n1,x\n2,'y, z'\n", "line 3", "would be a row with quote('\\'').");
        assertFails("a,b\n1,x\n2,\"y \\\"z\\\"\"\n", "line 3", "would be a row with escape('\\\\').");
        assertFails("a,b\n1,x\n2,'it\\'s, z'\n", "line 3", "would be a row with quote('\\'') and escape(");
    }

    @Test
    void anErrorNamesNoQuotingThatWouldNotHelp() {
        for (String line : List.of(
                "2,y,z", "2,it's,Bob's", "2,\"y\"z\"", "2,'y, z',3", "2,\"open", "2,'y, z''", "2,\"zx\\\"z''")) {
            assertThatThrownBy(() -> Reads.read(Csv.parse("a,b\n1,x\n" + line + "\n3,w\n")))
                    .hasMessageContaining("line 3")
                    .hasMessageNotContaining("would be a row");
        }
    }

    @Test
    void twoQuotesUnderAnEscapeDoNotKeepAFieldOpen() {
        assertColumn(column(",", "x", "\"a\"\"b", "y", "c\"", "z").escape('\\'), "string: x | \"a\"\"b | y | c\" | z");
    }

    @Test
    void aShortRowIsPaddedUnderASeparatorOfAnyLength() {
        String separator = "-".repeat(40);
        Csv csv = Csv.parse("a" + separator + "b\n1" + separator + "x\n2").delimiter(separator);

        assertReads(csv.badRows(BadRows.pad()), "a:int64|b:string\n1|x\n2|null\n", "line 3");
    }

    @Test
    void numbersAndDatesAreFoundWithinTheirPadding() {
        assertReads(
                "n, x, day\n  1,  \"2.5\" , 2026-01-31\n 22 ,     , 2026-02-01 \n333, -0.25,  \n",
                "n:int64|x:float64|day:date\n1|2.5|2026-01-31\n22|null|2026-02-01\n333|-0.25|null\n");
    }

    private String oddText(Spelling spelling, String lineEnd) {
        StringBuilder text = new StringBuilder(pick(List.of("a", "#", "\"")));
        for (int count = random.nextInt(6); count > 0; count--) {
            text.append(pick(List.of("a", "é", "\"", "\\", "#", spelling.separator, lineEnd)));
        }
        return text.append(pick(List.of("z", "\\", "\""))).toString();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private record Spelling(String separator, String lineEnd, boolean hasEscapes, boolean hasComments) {
        String of(String value, boolean prefersQuotes) {
            if (!hasEscapes) {
                return prefersQuotes || !value.equals("ab") ? '"' + value.replace("\"", "\"\"") + '"' : value;
            }
            if (prefersQuotes) {
                return '"' + value.replaceAll("[\"\\\\]", "\\\\$0") + '"';
            }
            return value.replaceAll("[\"\\\\\r\n" + separator + (hasComments ? "#]" : "]"), "\\\\$0");
        }

        Csv reader(String text) {
            Csv csv = Csv.parse(text).delimiter(separator).noHeader().allText();
            Csv escaping = hasEscapes ? csv.escape('\\') : csv;
            return hasComments ? escaping.comment('#') : escaping;
        }
    }
}
