package io.dstream.sources.csv;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;

/** A random table, saved in a random mix of spellings that leaves no doubt what it is. */
final class SavedFile {
    private static final List<String> NULLS = List.of("", "\"\"", "NA", "n/a", "NULL", "#N/A", "\\N");

    private final Random random;
    private final String separator;
    private final boolean decimalComma;
    private final int rows;
    private final List<String> types = new ArrayList<>();
    private final List<List<Value>> columns = new ArrayList<>();

    private record Value(String saved, String shown) {}

    SavedFile(Random random) {
        this.random = random;
        separator = pick(",", ";", "\t", "|");
        decimalComma = !separator.equals(",") && random.nextBoolean();
        rows = 1 + random.nextInt(25);
        addColumn("int64", (row, settles) -> new Value(Integer.toString(row), Integer.toString(row)), false);
        for (int count = 1 + random.nextInt(5); count > 0; count--) {
            switch (random.nextInt(6)) {
                case 0 -> addIntegers();
                case 1 -> addFloats();
                case 2 -> addColumn("bool", (row, settles) -> bool(), true);
                case 3 -> addTimes("date", "", "");
                case 4 -> addTimes("timestamp", pick(" HH:mm:ss", " h:mm:ss a"), "'T'HH:mm:ss");
                default -> addColumn("string", (row, settles) -> text(settles), false);
            }
        }
    }

    private interface Values {
        /** One row of each column, anywhere in it, must settle its type and convention. */
        Value next(int row, boolean settles);
    }

    private void addColumn(String type, Values values, boolean hasNullWords) {
        int settlingRow = random.nextInt(rows);
        List<Value> column = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            boolean isNull = hasNullWords && row != settlingRow && random.nextInt(4) == 0;
            column.add(
                    isNull
                            ? new Value(NULLS.get(random.nextInt(NULLS.size())), "null")
                            : quoted(values.next(row, row == settlingRow)));
        }
        types.add(type);
        columns.add(column);
    }

    private Value quoted(Value value) {
        String text = value.saved();
        boolean must = text.contains(separator)
                || text.matches("(?s)[\" ].*|.* |.*[\r\n].*")
                || (text.isEmpty() && !value.shown().equals("null"));
        boolean may = !text.isEmpty() && random.nextInt(4) == 0;
        return must || may ? new Value('"' + text.replace("\"", "\"\"") + '"', value.shown()) : value;
    }

    private void addIntegers() {
        boolean grouped = random.nextBoolean();
        addColumn(
                "int64",
                (row, settles) -> {
                    long value =
                            settles ? 1_000_000 + random.nextInt(1 << 30) : random.nextLong() >> random.nextInt(64);
                    return new Value(
                            localized(String.format(Locale.ROOT, grouped ? "%,d" : "%d", value)), Long.toString(value));
                },
                true);
    }

    private void addFloats() {
        boolean grouped = random.nextBoolean();
        addColumn(
                "float64",
                (row, settles) -> {
                    int scale = settles ? 2 : random.nextInt(4);
                    BigDecimal value = BigDecimal.valueOf(random.nextInt() >> random.nextInt(32), scale);
                    String shown = value.stripTrailingZeros().toPlainString();
                    return new Value(
                            localized(String.format(Locale.ROOT, (grouped ? "%,." : "%.") + scale + "f", value)),
                            shown.contains(".") ? shown : shown + ".0");
                },
                true);
    }

    private String localized(String number) {
        return decimalComma ? number.replace('.', '_').replace(',', '.').replace('_', ',') : number;
    }

    private Value bool() {
        String word = pick("true", "TRUE", "False", "false");
        return new Value(word, word.toLowerCase(Locale.ROOT));
    }

    private void addTimes(String type, String clock, String shownClock) {
        String pattern = pick("yyyy-MM-dd", "dd/MM/yyyy", "M/d/yyyy", "dd.MM.yyyy", "yyyy/MM/dd", "d MMM yyyy");
        addColumn(
                type,
                (row, settles) -> {
                    LocalDateTime time = LocalDateTime.of(1900, 1, 1, 0, 0).plusSeconds(random.nextLong(1L << 33));
                    time = time.withDayOfMonth(settles ? 23 : 1 + random.nextInt(12));
                    return new Value(
                            DateTimeFormatter.ofPattern(pattern + clock, Locale.US)
                                    .format(time),
                            DateTimeFormatter.ofPattern("yyyy-MM-dd" + shownClock, Locale.US)
                                    .format(time));
                },
                true);
    }

    private Value text(boolean settles) {
        if (!settles && random.nextInt(6) == 0) {
            return new Value("", "null");
        }
        String text = settles
                ? pick("0017", "14D", "+4917012345", "word")
                : pick("", "12", "NA", "3\" pipe", "\"", " pad ", "a, b; c", "x\r\n1,2", "Zoë 語 🎨", "#tag", "2.5");
        return new Value(text, text);
    }

    String table() {
        StringJoiner header = new StringJoiner("|", "", "\n");
        for (int column = 0; column < columns.size(); column++) {
            header.add("name " + (char) ('a' + column) + ":" + types.get(column));
        }
        StringBuilder table = new StringBuilder(header.toString());
        for (int row = 0; row < rows; row++) {
            StringJoiner line = new StringJoiner("|", "", "\n");
            for (List<Value> column : columns) {
                line.add(column.get(row).shown());
            }
            table.append(line);
        }
        return table.toString();
    }

    String text() {
        List<String> lineEnds =
                random.nextBoolean() ? List.of(pick("\n", "\r\n", "\r", "\r\r\n")) : List.of("\n", "\r\n");
        String trailing = pick("", "", "", separator);
        String padding = pick("", "", " ");
        String emptyRow = separator.repeat(columns.size() - 1) + trailing;
        List<String> lines = new ArrayList<>();
        if (random.nextInt(6) == 0) {
            lines.add("sep=" + separator);
        }
        if (random.nextInt(4) == 0) {
            lines.addAll(random.nextBoolean() ? List.of("A report", "") : List.of("A report" + emptyRow, emptyRow));
        }
        for (int row = -1; row < rows; row++) {
            StringJoiner line = new StringJoiner(separator + padding, "", trailing);
            for (int column = 0; column < columns.size(); column++) {
                line.add(
                        row < 0
                                ? "name " + (char) ('a' + column)
                                : columns.get(column).get(row).saved() + pick("", "", padding));
            }
            lines.add(line.toString());
            if (random.nextInt(10) == 0) {
                lines.add(pick("", "  ", emptyRow));
            }
        }
        StringBuilder text = new StringBuilder();
        lines.forEach(line -> text.append(line).append(lineEnds.get(random.nextInt(lineEnds.size()))));
        return random.nextBoolean() ? text.toString() : text.toString().replaceFirst("[\r\n]+\\z", "");
    }

    byte[] encode(String text) {
        Charset charset = List.of(UTF_8, UTF_8, UTF_8, UTF_16LE, UTF_16BE).get(random.nextInt(5));
        return (charset.equals(UTF_8) && random.nextBoolean() ? text : "\uFEFF" + text).getBytes(charset);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
