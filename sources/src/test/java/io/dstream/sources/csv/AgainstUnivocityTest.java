package io.dstream.sources.csv;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.dstream.Settings;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

class AgainstUnivocityTest {
    private final Random random = new Random(4);

    @Test
    void fieldsAreThoseThatUnivocityFindsWhateverTheBlockSize() {
        for (int round = 0; round < 1500; round++) {
            String separator = pick(List.of(",", ";", "\t", "|"));
            String lineEnd = pick(List.of("\n", "\r\n", "\r"));
            int width = 2 + random.nextInt(4);
            String text = randomFile(separator, lineEnd, width);
            int blockSize = 1 + random.nextInt(1 << random.nextInt(12));
            Reads.Way way = new Reads.Way(blockSize, blockSize, 1 + random.nextInt(4), random.nextBoolean());

            Csv csv = Csv.parse(text).delimiter(separator).noHeader().allText().keepEmptyRows();
            String table = way.read(csv, Settings.defaults()).table();

            assertEquals(
                    oracle(text, separator, lineEnd),
                    table.substring(table.indexOf('\n') + 1),
                    () -> way + "\n" + text);
        }
    }

    private String randomFile(String separator, String lineEnd, int width) {
        StringBuilder text = new StringBuilder(("x" + separator).repeat(width - 1) + "x" + lineEnd);
        for (int rows = random.nextInt(60); rows > 0; rows--) {
            StringJoiner row = new StringJoiner(separator, "", lineEnd);
            for (int field = 0; field < width; field++) {
                row.add(randomField(separator, lineEnd));
            }
            text.append(row);
        }
        return text.toString();
    }

    private String randomField(String separator, String lineEnd) {
        String padding = random.nextInt(8) == 0 ? " " : "";
        return switch (random.nextInt(5)) {
            case 0 -> "";
            case 1, 2 ->
                padding + '"' + randomText(List.of("a", "é", " ", "\"\"", separator, lineEnd, "-")) + '"' + padding;
            default -> padding + "b" + randomText(List.of("a", "語", " c", "\"", "-", "#", "7"));
        };
    }

    private String randomText(List<String> pieces) {
        StringBuilder text = new StringBuilder();
        for (int count = random.nextInt(random.nextInt(10) == 0 ? 90 : 6); count > 0; count--) {
            text.append(pick(pieces));
        }
        return text.toString();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String oracle(String text, String separator, String lineEnd) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(separator);
        settings.getFormat().setLineSeparator(lineEnd);
        settings.setNormalizeLineEndingsWithinQuotes(false);
        settings.setCommentProcessingEnabled(false);
        settings.setReadInputOnSeparateThread(false);
        settings.setInputBufferSize(1 << 16);
        settings.setEmptyValue("");
        StringBuilder table = new StringBuilder();
        for (String[] row : new CsvParser(settings).parseAll(new StringReader(text))) {
            table.append(String.join("|", Arrays.asList(row))).append('\n');
        }
        return table.toString();
    }
}
