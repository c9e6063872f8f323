package io.dstream.sources.csv.internal.sniff;

import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.block.TotalRow;
import io.dstream.sources.csv.internal.layout.LayoutChooser;
import io.dstream.sources.csv.internal.layout.LayoutConstraints;
import io.dstream.sources.csv.internal.layout.LayoutSample;
import io.dstream.sources.csv.internal.layout.SpanningNames;
import io.dstream.sources.csv.internal.layout.TableLayout;
import io.dstream.sources.csv.internal.layout.TableLayout.Head;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.csv.internal.split.RepeatedLines;
import io.dstream.sources.internal.block.LiveText;
import io.dstream.sources.internal.block.TextBlock;
import io.dstream.sources.internal.io.DecodedText;
import io.dstream.sources.internal.io.FileSignatures;
import io.dstream.sources.internal.io.HeaderNames;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Samples the start of a file under each separator, has its layout chosen, and describes the file by that. */
public final class CsvSniffer {
    private static final int ROWS_TO_JUDGE_BY = 4;
    private static final int MANY_FILES = 8;

    /** The most that weighing layouts commonly takes for each byte that it looks at. */
    private static final int BYTES_PER_PREFIX_BYTE = 16;

    private static final String SEP_LINE = "sep=";

    private final Input input;
    private final CsvOptions options;
    private final FilePrefix prefix;

    private CsvSniffer(Input input, CsvOptions options, FilePrefix prefix) {
        this.input = input;
        this.options = options;
        this.prefix = prefix;
    }

    /** Reads the header of each file. One with nothing in it has no rows to lose, so it matters only if all are so. */
    public static CsvColumns columns(CsvOptions options, Run run) {
        if (options.grouping != null && options.grouping.codePointAt(0) == options.decimal) {
            throw new PlanException("The decimal mark and the mark between groups of digits must differ.");
        }
        List<CsvFile> files = new ArrayList<>();
        List<String> empty = new ArrayList<>();
        @Nullable CsvFile[] read = readAll(options, run);
        for (int index = 0; index < read.length; index++) {
            if (read[index] == null) {
                empty.add(options.inputs.get(index).name());
            } else {
                files.add(read[index]);
            }
        }
        if (files.isEmpty()) {
            String where = options.skip > 0 ? " below the skipped lines" : "";
            throw new DataException(Messages.aboutFile(
                    options.inputs.get(0).name(), " is empty" + where + ": it has not even a header."));
        }
        return new CsvColumns(HeaderAgreement.of(files, options, run), empty, options);
    }

    /**
     * Many files are first held against the layout of the first. The rest are read side by side if they are small, since a large
     * one may need all the memory for its first record.
     */
    private static @Nullable CsvFile[] readAll(CsvOptions options, Run run) {
        List<Input> inputs = options.inputs;
        @Nullable CsvFile[] files = new CsvFile[inputs.size()];
        CsvFile first = read(inputs.get(0), options, run).orElse(null);
        files[0] = first;
        boolean areMany = files.length >= MANY_FILES;
        SiblingLayout usual = areMany && first != null ? SiblingLayout.of(first, options, run) : null;
        long largest = MemoryBudget.of(run).slot() / BYTES_PER_PREFIX_BYTE;
        if (areMany && inputs.stream().allMatch(Input::canSeek)) {
            Workers.of(run).forEach(files.length - 1, later -> {
                Input input = inputs.get(later + 1);
                CsvFile file = usual != null ? usual.describe(input) : null;
                boolean isSmall = file == null && input.size() <= largest;
                files[later + 1] = isSmall ? read(input, options, run).orElse(null) : file;
            });
        }
        for (int index = 1; index < files.length; index++) {
            Input input = inputs.get(index);
            CsvFile file = files[index] == null && usual != null ? usual.describe(input) : files[index];
            files[index] = file == null ? read(input, options, run).orElse(null) : file;
        }
        return files;
    }

    /** Returns nothing for a file with only empty rows. */
    static Optional<CsvFile> read(Input input, CsvOptions options, Run run) {
        try {
            Object version = input.version();
            try (DecodedText text = DecodedText.open(input.open(run), options.encoding, CodingErrorAction.REPLACE)) {
                boolean mayBeLive = input.isSpooled() && (options.allText || !options.types.isEmpty());
                FilePrefix prefix = new FilePrefix(
                        text, mayBeLive ? new LiveText(text.stream(), input) : null, TextBlock.recordLimit(run));
                return Optional.ofNullable(new CsvSniffer(input, options, prefix).describe(version));
            }
        } catch (IOException failure) {
            throw InputSnapshot.unreadable(input, failure);
        }
    }

    private @Nullable CsvFile describe(Object version) throws IOException {
        requireText();
        prefix.skipLines(options.skip);
        String named = takeSepLine();
        String given = options.delimiter != null ? options.delimiter : named;
        while (true) {
            LayoutChooser chooser = weighLayouts(given);
            TableLayout layout = chooser.best();
            if (prefix.hasPaused()) {
                CsvFile early =
                        layout != null && isClearAtPause(layout) ? describe(layout, chooser.rival(), version) : null;
                if (early == null) {
                    prefix.grow();
                } else if (options.declaresAll(early.names())) {
                    return early;
                } else {
                    prefix.stopBeingLive();
                }
                continue;
            }
            boolean isEnough = prefix.isWholeFile
                    || (layout != null && ((DialectPreview) layout.sample()).rowsBelowComments() >= ROWS_TO_JUDGE_BY);
            if (isEnough || !prefix.grow()) {
                if (layout == null && !isEnough) {
                    boolean hasLines = LineBreaks.endOf(prefix.bytes, 0, prefix.length) < prefix.length;
                    throw TextErrors.at(
                            input.name(), prefix.lineAt(0), CsvErrors.recordTooLong(prefix.length, hasLines));
                }
                return layout == null ? null : describe(layout, chooser.rival(), version);
            }
        }
    }

    /** A header and a row of its width will do, but for one column, whose lines could as well be titles. */
    private boolean isClearAtPause(TableLayout layout) {
        DialectPreview preview = (DialectPreview) layout.sample();
        DialectPreview.Row last = preview.rows.get(preview.rows.size() - 1);
        boolean isPlain = last.fields() == layout.width()
                && (layout.width() > 1 || !options.allText || options.header != LayoutConstraints.Header.UNKNOWN);
        int leastRows = options.header == LayoutConstraints.Header.ABSENT ? 1 : 2 + layout.unitLines();
        return last.isSound()
                && preview.rowsBelowComments() > 0
                && preview.rows.size() - layout.top() >= (isPlain ? leastRows : ROWS_TO_JUDGE_BY);
    }

    /** A signature must be looked for in the bytes as they were, before any change of encoding. */
    private void requireText() {
        Charset encoding = prefix.encoding();
        int length = Math.min(prefix.length, FileSignatures.LENGTH);
        if (encoding.equals(StandardCharsets.UTF_8)) {
            FileSignatures.requireText(input, prefix.bytes, length, "csv");
        } else if (encoding.canEncode()) {
            byte[] original = prefix.text(0, length).getBytes(encoding);
            FileSignatures.requireText(input, original, original.length, "csv");
        }
    }

    /** Excel takes the separator from a first line such as {@code sep=;}, and may pad that line when it saves. */
    private @Nullable String takeSepLine() throws IOException {
        String line = prefix.text(0, LineBreaks.endOf(prefix.bytes, 0, Math.min(prefix.length, Byte.MAX_VALUE)));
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

    private LayoutChooser weighLayouts(@Nullable String given) {
        LayoutChooser chooser = new LayoutChooser(new LayoutConstraints(
                given != null, options.skip >= 0, options.header, options.rowNames, options.keepAllRows));
        boolean isSpaced = LayoutSample.WHITESPACE.equals(given);
        if (!isSpaced) {
            for (String separator : given == null ? separatorsToTry() : List.of(given)) {
                boolean mayBeOneColumn = given != null || separator.equals(",");
                if (!chooser.isSettled() && (mayBeOneColumn || occurs(separator.charAt(0), prefix.length))) {
                    offer(chooser, new CsvDialect(separator, options), mayBeOneColumn);
                }
            }
        }
        if (isSpaced || (given == null && chooser.lacksColumns() && occurs(' ', prefix.length))) {
            // Values that hold spaces of their own need wider gaps between them.
            offer(chooser, CsvDialect.ofWhitespace(1, options), isSpaced);
            offer(chooser, CsvDialect.ofWhitespace(2, options), false);
        }
        return chooser;
    }

    /** Those in the first line come first, since one of them mostly settles the matter. */
    private List<String> separatorsToTry() {
        int firstLineEnd = LineBreaks.endOf(prefix.bytes, 0, prefix.length);
        List<String> separators = new ArrayList<>();
        int early = 0;
        for (char candidate : LayoutSample.SEPARATORS.toCharArray()) {
            if (candidate == options.quote || candidate == options.escape) {
                continue;
            }
            if (occurs(candidate, firstLineEnd)) {
                separators.add(early++, String.valueOf(candidate));
            } else {
                separators.add(String.valueOf(candidate));
            }
        }
        return separators;
    }

    private boolean occurs(char character, int end) {
        return Words.indexOf(prefix.bytes, 0, end, (byte) character) < end;
    }

    private void offer(LayoutChooser chooser, CsvDialect dialect, boolean mayBeOneColumn) {
        if (chooser.isSettled()) {
            return;
        }
        int end = prefix.mayBeWholeFile()
                ? LineBreaks.startOfLast(options.skipFooter, prefix.bytes, prefix.length, dialect)
                : LineBreaks.withoutOpenEnd(prefix.bytes, prefix.length);
        DialectPreview preview = new DialectPreview(prefix.bytes, end, prefix.mayBeWholeFile(), dialect, options);
        if (!preview.rows.isEmpty()) {
            chooser.consider(preview, mayBeOneColumn);
        }
    }

    private CsvFile describe(TableLayout layout, @Nullable TableLayout rival, Object version) {
        DialectPreview preview = (DialectPreview) layout.sample();
        DialectPreview.Row top = preview.rows.get(layout.top());
        boolean hasHeader = layout.hasHeader();
        requireSound(top, preview.dialect);
        List<String> written = new ArrayList<>(hasHeader ? top.texts() : Collections.nCopies(top.fields(), ""));
        int namedFields = top.reach();
        if (options.header == LayoutConstraints.Header.ABSENT && options.expected != null) {
            namedFields = Math.max(namedFields, Math.min(options.expected.size(), written.size()));
            Collections.copy(
                    written, options.expected.names().subList(0, Math.min(options.expected.size(), written.size())));
        } else if (layout.head() == Head.SPANNING_NAMES) {
            DialectPreview.Row second = preview.rows.get(layout.top() + 1);
            written = SpanningNames.join(written, second.texts());
            namedFields = Math.max(namedFields, second.reach());
        } else if (layout.hasRowNames()) {
            written.add(0, "");
            namedFields = written.size();
        }
        int firstRow = hasHeader ? layout.top() + 1 + layout.unitLines() : layout.top();
        int dataStart = hasHeader ? preview.rows.get(firstRow - 1).next : firstRow == 0 ? 0 : top.start;
        String headerText = hasHeader ? prefix.text(top.start, top.next) : "";
        return new CsvFile(
                input,
                version,
                prefix.encoding(),
                preview.dialect,
                HeaderNames.unique(written),
                namedFields,
                headerText.isEmpty() || LineBreaks.isLineEnd(prefix.bytes[top.next - 1])
                        ? headerText
                        : headerText + "\n",
                prefix.text(top.start, top.stop),
                prefix.markLength(),
                prefix.offsetOf(dataStart),
                prefix.lineAt(dataStart),
                repeatedLines(layout, preview.rows.subList(0, firstRow)),
                new TotalRow(),
                LayoutAssumptions.of(layout, rival, prefix, options));
    }

    private RepeatedLines repeatedLines(TableLayout layout, List<DialectPreview.Row> aboveRows) {
        List<byte[]> lines = new ArrayList<>();
        if (!options.keepAllRows && layout.head() != Head.DOUBTFUL_NAMES) {
            for (DialectPreview.Row row : aboveRows) {
                lines.add(row.spelling());
            }
        }
        // In one column, only the type or a pair of quotes can tell a value from the header.
        boolean isPlain =
                layout.head() == Head.PROVEN_NAMES && prefix.bytes[aboveRows.get(layout.top()).start] != options.quote;
        return new RepeatedLines(lines, layout.width() == 1 && layout.hasHeader() && !isPlain);
    }

    private void requireSound(DialectPreview.Row top, CsvDialect dialect) {
        Diagnostic problem = null;
        if (DecodedText.firstInvalid(prefix.bytes, top.start, top.next, prefix.encoding()) < top.next) {
            problem = CsvErrors.encoding(prefix.encoding());
        } else if (options.header != LayoutConstraints.Header.ABSENT
                && Words.indexOf(prefix.bytes, top.start, top.next, (byte) 0) < top.next) {
            problem = CsvErrors.zeroByte();
        } else if (top.fields() > RecordScanner.MAX_COLUMNS) {
            problem = CsvErrors.tooManyColumns(top.fields());
        } else if (!top.isSound()) {
            throw CsvErrors.ofStructure(input, prefix.lineAt(top.start), CsvErrors.quote(top.flaw, dialect));
        }
        if (problem != null) {
            throw TextErrors.at(input.name(), prefix.lineAt(top.start), problem);
        }
    }
}
