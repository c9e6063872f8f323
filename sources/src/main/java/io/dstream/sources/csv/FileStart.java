package io.dstream.sources.csv;

import io.dstream.Messages;
import io.dstream.Run;
import io.dstream.sources.HeaderNames;
import io.dstream.sources.Input;
import io.dstream.sources.Inputs;
import io.dstream.sources.csv.CsvFile.Assumption;
import io.dstream.sources.csv.HeaderGuess.Fit;
import io.dstream.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the separator, the header and the first row of a file. */
final class FileStart {
    private static final int ROWS_TO_JUDGE_BY = 4;
    private static final int TEXT_FOR_A_PROPOSAL = 1 << 14;
    private static final String SEP_LINE = "sep=";

    private final Input input;
    private final CsvOptions options;
    private final Prefix prefix;

    private FileStart(Input input, CsvOptions options, Prefix prefix) {
        this.input = input;
        this.options = options;
        this.prefix = prefix;
    }

    /** Returns nothing for a file with only empty rows. */
    static Optional<CsvFile> read(Input input, CsvOptions options, Run run) {
        try {
            Object version = input.version();
            try (CsvText text = CsvText.open(input, options.encoding, run)) {
                Prefix prefix = new Prefix(text, BlockCutter.recordLimit(run.budget()));
                FileStart start = new FileStart(input, options, prefix);
                return Optional.ofNullable(start.findHeader()).map(choice -> start.describe(choice, version));
            }
        } catch (IOException failure) {
            throw Inputs.unreadable(input, failure);
        }
    }

    private @Nullable SeparatorChoice findHeader() throws IOException {
        prefix.skipLines(options.skip);
        String named = takeSepLine();
        String given = options.delimiter != null ? options.delimiter : named;
        while (true) {
            List<HeaderGuess> guesses = guesses(given);
            SeparatorChoice choice = guesses.isEmpty()
                    ? null
                    : SeparatorChoice.among(
                            guesses, () -> prefix.text(0, Math.min(prefix.length, TEXT_FOR_A_PROPOSAL)));
            if (prefix.isWholeFile
                    || (choice != null && choice.chosen().preview().rows.size() >= ROWS_TO_JUDGE_BY)) {
                return choice;
            }
            if (!prefix.grow()) {
                if (choice == null) {
                    boolean hasLines = Lines.endOf(prefix.bytes, 0, prefix.length) < prefix.length;
                    throw CsvErrors.at(input, prefix.lineAt(0), CsvErrors.recordTooLong(prefix.length, hasLines));
                }
                return choice;
            }
        }
    }

    /** Excel takes the separator from a first line such as {@code sep=;}, and may pad that line when it saves. */
    private @Nullable String takeSepLine() throws IOException {
        String line = prefix.text(0, Lines.endOf(prefix.bytes, 0, Math.min(prefix.length, Byte.MAX_VALUE)));
        String bare = line.startsWith("\"") ? line.replace("\"", "") : line;
        if (bare.length() <= SEP_LINE.length() || !bare.regionMatches(true, 0, SEP_LINE, 0, SEP_LINE.length())) {
            return null;
        }
        String separator = bare.substring(SEP_LINE.length(), SEP_LINE.length() + 1);
        if (!bare.substring(SEP_LINE.length()).replace(separator, "").isBlank()
                || separator.charAt(0) == options.quote) {
            return null;
        }
        prefix.skipLines(1);
        return separator;
    }

    private List<HeaderGuess> guesses(@Nullable String given) {
        List<String> separators = new ArrayList<>();
        for (char candidate : SeparatorChoice.CANDIDATES.toCharArray()) {
            boolean occurs = Words.indexOf(prefix.bytes, 0, prefix.length, (byte) candidate) < prefix.length;
            if ((occurs || candidate == ',') && candidate != options.quote && candidate != options.escape) {
                separators.add(String.valueOf(candidate));
            }
        }
        List<HeaderGuess> guesses = new ArrayList<>();
        for (String separator : given == null ? separators : List.of(given)) {
            Dialect dialect = new Dialect(separator, options);
            int end = prefix.isWholeFile
                    ? Lines.startOfLast(options.skipFooter, prefix.bytes, prefix.length, dialect)
                    : Lines.withoutOpenEnd(prefix.bytes, prefix.length);
            Preview preview = new Preview(prefix.bytes, end, prefix.isWholeFile, dialect, options);
            if (!preview.rows.isEmpty()) {
                guesses.add(HeaderGuess.of(preview, options));
            }
        }
        return guesses;
    }

    private CsvFile describe(SeparatorChoice choice, Object version) {
        HeaderGuess guess = choice.chosen();
        Preview.Row header = guess.header();
        requireSound(header, guess.preview().dialect);
        List<String> written =
                new ArrayList<>(options.hasHeader ? header.texts() : Collections.nCopies(header.fields, ""));
        int namedFields = header.reach;
        if (guess.fit() == Fit.ROW_NAMES) {
            written.add(0, "");
            namedFields = written.size();
        }
        int dataStart = options.hasHeader ? header.next : 0;
        String headerText = options.hasHeader ? prefix.text(header.start, header.next) : "";
        return new CsvFile(
                input,
                version,
                prefix.encoding(),
                guess.preview().dialect,
                HeaderNames.unique(written),
                namedFields,
                headerText.isEmpty() || Lines.isLineEnd(prefix.bytes[header.next - 1]) ? headerText : headerText + "\n",
                prefix.offsetOf(dataStart),
                prefix.lineAt(dataStart),
                assumptions(choice));
    }

    private void requireSound(Preview.Row header, Dialect dialect) {
        String problem = null;
        if (CsvText.firstInvalid(prefix.bytes, header.start, header.next, prefix.encoding()) < header.next) {
            problem = CsvErrors.encoding(prefix.encoding());
        } else if (options.hasHeader
                && Words.indexOf(prefix.bytes, header.start, header.next, (byte) 0) < header.next) {
            problem = CsvErrors.zeroByte();
        } else if (header.fields > RecordScanner.MAX_COLUMNS) {
            problem = CsvErrors.tooManyColumns(header.fields);
        } else if (!header.isSound()) {
            throw CsvErrors.ofStructure(input, prefix.lineAt(header.start), CsvErrors.quote(header.flaw, dialect));
        }
        if (problem != null) {
            throw CsvErrors.at(input, prefix.lineAt(header.start), problem);
        }
    }

    private Map<Assumption, String> assumptions(SeparatorChoice choice) {
        HeaderGuess guess = choice.chosen();
        Preview.Row header = guess.header();
        Map<Assumption, String> assumptions = new EnumMap<>(Assumption.class);
        if (choice.rival() != null) {
            assumptions.put(
                    Assumption.SEPARATOR,
                    "the separator is taken to be " + Messages.quote(guess.preview().dialect.separatorText) + ", but "
                            + Messages.quote(choice.rival())
                            + " splits the lines as evenly. To choose, use --delimiter.");
        }
        if (guess.index() > 0) {
            List<Preview.Row> rows = guess.preview().rows;
            String titles = prefix.text(rows.get(0).start, rows.get(guess.index() - 1).next)
                    .strip();
            assumptions.put(
                    Assumption.TITLES,
                    "the header is taken to be line " + prefix.lineAt(header.start) + ", and " + Messages.quote(titles)
                            + " above it was skipped. To choose, use --skip N; --skip 0 skips nothing.");
        }
        Dialect dialect = guess.preview().dialect;
        // R quotes its names. Without that sign, a comma inside one value of each row would look just the same.
        if (guess.fit() == Fit.ROW_NAMES && dialect.isSeparatedBy(',') && prefix.bytes[header.start] != dialect.quote) {
            assumptions.put(
                    Assumption.ROW_NAMES,
                    "the rows have one field more than the header, so the first is taken to be a row name, column_1."
                            + " If a value holds a comma instead, it needs quotes.");
        }
        if (options.hasHeader && header.filled > 0 && header.countValues() == header.filled) {
            assumptions.put(
                    Assumption.HEADER_OF_VALUES,
                    "the first row holds only numbers or dates, and was taken for the header."
                            + " If it is data, use --no-header.");
        }
        return assumptions;
    }
}
