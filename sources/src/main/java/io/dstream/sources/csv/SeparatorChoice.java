package io.dstream.sources.csv;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.dstream.sources.csv.HeaderGuess.Fit;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The separator that splits the first line and the rows alike.
 *
 * @param rival another separator that does so just as well, if any
 */
record SeparatorChoice(HeaderGuess chosen, @Nullable String rival) {
    /** The comma comes first, since it is what a file of one column gets. */
    static final String CANDIDATES = ",;\t|";

    /** Chooses among the guesses of one or more separators, given some of the text that they split. */
    static SeparatorChoice among(List<HeaderGuess> guesses, Supplier<String> text) {
        List<HeaderGuess> best = new ArrayList<>();
        for (HeaderGuess guess : guesses) {
            int order = best.isEmpty() ? -1 : guess.fit().compareTo(best.get(0).fit());
            if (order < 0) {
                best.clear();
            }
            if (order <= 0) {
                best.add(guess);
            }
        }
        if (best.size() == 1 || best.get(0).fit().compareTo(Fit.ONE_COLUMN) >= 0) {
            return new SeparatorChoice(best.get(0), null);
        }
        if (best.get(0).preview().dialect.isSeparatedBy(',') && explainsAllCommas(best.get(1))) {
            return among(best.subList(1, best.size()), text);
        }
        HeaderGuess chosen = widest(best, text);
        best.remove(chosen);
        return new SeparatorChoice(chosen, best.get(0).preview().dialect.separatorText);
    }

    private static boolean explainsAllCommas(HeaderGuess guess) {
        List<Preview.Row> rows = guess.preview().rows;
        List<Preview.Row> data = rows.subList(Math.min(guess.index() + 1, rows.size() - 1), rows.size());
        return data.stream().allMatch(Preview.Row::hasCommasOnlyInNumbers);
    }

    private static HeaderGuess widest(List<HeaderGuess> guesses, Supplier<String> text) {
        int most =
                guesses.stream().mapToInt(guess -> guess.header().fields).max().orElseThrow();
        List<HeaderGuess> widest =
                guesses.stream().filter(guess -> guess.header().fields == most).toList();
        char proposed = widest.size() == 1 ? 0 : proposal(text.get());
        return widest.stream()
                .filter(guess -> guess.preview().dialect.isSeparatedBy(proposed))
                .findFirst()
                .orElse(widest.get(0));
    }

    /** Asks univocity, which weighs how evenly each candidate is spread over the lines. */
    private static char proposal(String text) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.setDelimiterDetectionEnabled(true, CANDIDATES.toCharArray());
        settings.setReadInputOnSeparateThread(false);
        CsvParser parser = new CsvParser(settings);
        parser.beginParsing(new StringReader(text));
        char delimiter = parser.getDetectedFormat().getDelimiterString().charAt(0);
        parser.stopParsing();
        return delimiter;
    }
}
