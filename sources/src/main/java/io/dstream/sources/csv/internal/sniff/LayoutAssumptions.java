package io.dstream.sources.csv.internal.sniff;

import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvFile.Assumption;
import io.dstream.sources.csv.internal.layout.LayoutConstraints.Header;
import io.dstream.sources.csv.internal.layout.LayoutSample;
import io.dstream.sources.csv.internal.layout.TableLayout;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Words what a layout skips or assumes, each with the option that undoes it. */
final class LayoutAssumptions {
    private final TableLayout layout;
    private final FilePrefix prefix;
    private final List<DialectPreview.Row> rows;
    private final Map<Assumption, Diagnostic> words = new EnumMap<>(Assumption.class);

    private LayoutAssumptions(TableLayout layout, FilePrefix prefix) {
        this.layout = layout;
        this.prefix = prefix;
        this.rows = ((DialectPreview) layout.sample()).rows;
    }

    /** Takes the runner-up with another separator, if it was close. */
    static Map<Assumption, Diagnostic> of(
            TableLayout layout, @Nullable TableLayout rival, FilePrefix prefix, CsvOptions options) {
        LayoutAssumptions assumptions = new LayoutAssumptions(layout, prefix);
        if (options.delimiter == null) {
            assumptions.addSeparator(rival);
        }
        assumptions.addSkippedLines();
        assumptions.addTopLine(options.header == Header.UNKNOWN);
        return assumptions.words;
    }

    private void addSeparator(@Nullable TableLayout rival) {
        if (layout.sample().isWhitespace()) {
            assume(
                    Assumption.SEPARATOR,
                    "runs of spaces are taken to separate the columns, as in " + quote(layout.top(), layout.top())
                            + ". To say so, use ",
                    Remedies.DELIMITER.with("whitespace", "\"whitespace\""),
                    "; for one column, use ",
                    Remedies.DELIMITER.with(",", "\",\""));
        } else if (rival != null) {
            String taken = layout.width() == 1
                    ? "the lines are taken to be one column"
                    : "the separator is taken to be "
                            + Messages.quote(layout.sample().separator());
            assume(
                    Assumption.SEPARATOR,
                    taken + ", but " + Messages.quote(rival.sample().separator())
                            + " splits the lines as evenly. To choose, use ",
                    Remedies.DELIMITER,
                    ".");
        } else if (layout.width() == 1 && layout.hasHeader()) {
            addEvenLists();
        }
    }

    /** Lists differ in length, so rows that all have as many items may be a table below a title. */
    private void addEvenLists() {
        List<DialectPreview.Row> body = rows.subList(layout.top() + 1, rows.size());
        for (char separator : LayoutSample.SEPARATORS.toCharArray()) {
            long[] counts = body.stream()
                    .mapToLong(row -> row.countBare(separator))
                    .distinct()
                    .toArray();
            if (body.size() > 1 && counts.length == 1 && counts[0] > 0) {
                assume(
                        Assumption.SEPARATOR,
                        "the lines are taken to be one column under " + quote(layout.top(), layout.top())
                                + ", but "
                                + Messages.quote(String.valueOf(separator)) + " splits the rows evenly."
                                + " To split them, use ",
                        Remedies.DELIMITER,
                        " and ",
                        Remedies.SKIP.with(line(layout.top())),
                        ".");
            }
        }
    }

    private void addSkippedLines() {
        int top = layout.top();
        if (top > 0) {
            assume(
                    Assumption.TITLES,
                    (layout.hasHeader() ? "the header" : "the first row") + " is taken to be line " + line(top)
                            + ", and " + quote(0, top - 1)
                            + " above it was skipped. To choose, use ",
                    Remedies.SKIP.with("N"),
                    "; ",
                    Remedies.SKIP.with(0),
                    " skips nothing.");
        }
        if (layout.unitLines() > 0) {
            String fate = layout.head() == TableLayout.Head.SPANNING_NAMES
                    ? "its second line, and joined to its names."
                    : "units, and was skipped.";
            assume(
                    Assumption.UNITS,
                    quote(top + 1, top + layout.unitLines()) + " below the header is taken for " + fate
                            + " If it is data, use ",
                    Remedies.KEEP_ALL_ROWS,
                    ".");
        }
    }

    private void addTopLine(boolean isGuessed) {
        if (!isGuessed && !layout.hasRowNames()) {
            return;
        }
        int top = layout.top();
        switch (layout.head()) {
            case ROW ->
                assume(
                        Assumption.NO_HEADER,
                        quote(top, top)
                                + " is taken for data, since it looks like a row, and the columns are called"
                                + " column_1 and so on. If it is the header, use ",
                        Remedies.HEADER,
                        "; if not, ",
                        Remedies.NO_HEADER,
                        " says so.");
            case DOUBTFUL_NAMES ->
                assume(
                        Assumption.DOUBTFUL_HEADER,
                        quote(top, top) + " is taken for the header, though it looks like a row. If it is data, use ",
                        top > 0 ? Diagnostic.of(Remedies.SKIP.with(line(top) - 1), " ") : "",
                        Remedies.NO_HEADER,
                        "; if not, ",
                        Remedies.HEADER,
                        " says so.");
            case OVER_BARE_ROW_NAMES ->
                assume(
                        Assumption.ROW_NAMES,
                        "the rows have one field more than the header, " + quote(top, top)
                                + ", so the first is taken to be a row name, column_1. If it is, ",
                        Remedies.ROW_NAMES,
                        " says so; if not, use ",
                        Remedies.SKIP.with(line(top)),
                        " ",
                        Remedies.NO_HEADER,
                        ".");
            case NAMES -> {
                if (quote(top, top).startsWith("\"# ")) {
                    assume(
                            Assumption.DOUBTFUL_HEADER,
                            quote(top, top) + " is taken for the header. If it is a comment, use ",
                            Remedies.SKIP.with(line(top)),
                            ".");
                }
            }
            default -> {}
        }
    }

    private void assume(Assumption cause, Object... notice) {
        words.put(cause, Diagnostic.of(notice));
    }

    private long line(int row) {
        return prefix.lineAt(rows.get(row).start);
    }

    private String quote(int firstRow, int lastRow) {
        return Messages.quote(
                prefix.text(rows.get(firstRow).start, rows.get(lastRow).stop).strip());
    }
}
