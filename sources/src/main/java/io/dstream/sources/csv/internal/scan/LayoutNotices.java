package io.dstream.sources.csv.internal.scan;

import io.dstream.Remedy;
import io.dstream.Run;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.block.TotalRow;
import io.dstream.sources.csv.internal.layout.RowLabels;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RepeatedLines;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.Map;

/** Tells the user of the lines among the rows that a scan left out, or that may not be what they seem. */
final class LayoutNotices {
    private enum Cause {
        SEPARATORS,
        REPEAT,
        SWALLOWED_ROWS,
        SKIPPED_TOTAL,
        KEPT_TOTAL
    }

    private final CsvOptions options;
    private final CsvCell cell = new CsvCell();

    /** The notice for the first case of each cause. */
    private final Map<Cause, Diagnostic> notices = new EnumMap<>(Cause.class);

    private String lastRowIfTotal = "";
    private int skippedTotals;

    LayoutNotices(CsvOptions options) {
        this.options = options;
    }

    /** Takes note of the next block. */
    void observe(CsvBlock block) {
        if (block.firstSeparatorRow >= 0 && !notices.containsKey(Cause.SEPARATORS)) {
            note(
                    Cause.SEPARATORS,
                    "Rows of nothing but separators were skipped, the first at " + place(block, block.firstSeparatorRow)
                            + ". To keep them as rows of nulls, use ",
                    Remedy.of("keep-empty-rows"),
                    ".");
        }
        if (block.firstRepeat >= 0 && !notices.containsKey(Cause.REPEAT)) {
            Object fate = block.file.repeated().areRows
                    ? " repeats the header, and was read as data. If files were joined, read them as several, or filter it out."
                    : Diagnostic.of(
                            " repeats a line from above the rows, as when files are joined, so it and any others were skipped."
                                    + " To keep them, use ",
                            Remedies.KEEP_ALL_ROWS,
                            ".");
            note(Cause.REPEAT, place(block, block.firstRepeat) + ": " + line(block, block.firstRepeat), fate);
        }
        if (block.firstSwallower >= 0 && !notices.containsKey(Cause.SWALLOWED_ROWS)) {
            note(
                    Cause.SWALLOWED_ROWS,
                    place(block, block.firstSwallower)
                            + ": quotes make one row of several lines that each look like a row."
                            + " If the quotes are part of the text, use ",
                    Remedies.NO_QUOTES,
                    ".");
        }
        if (options.findsTotal()) {
            observeTotal(block);
        }
    }

    private void observeTotal(CsvBlock block) {
        int lastRow = block.table.rows - 1;
        if (lastRow >= 0) {
            int start = block.table.recordStarts[lastRow];
            TotalRow.moveToLabel(cell, block.bytes, start, block.length, block.file.dialect());
            lastRowIfTotal = RowLabels.isBareTotal(cell.bytes, cell.start, cell.end) ? place(block, start) : "";
        }
        if (!block.endsFile || block.fault() != null) {
            return;
        }
        if (!block.skippedTotal.isEmpty() && skippedTotals++ == 0) {
            String verdict = block.file.total().isEstimate()
                    ? ", is taken for the sum of the others, which a long pipe leaves no way to check,"
                    : ", is the sum of the others,";
            note(
                    Cause.SKIPPED_TOTAL,
                    place(block, block.length) + ": the last row, " + Messages.quote(block.skippedTotal) + verdict
                            + " and was skipped. To keep it, use ",
                    Remedies.KEEP_ALL_ROWS,
                    ".");
        } else if (block.skippedTotal.isEmpty() && !lastRowIfTotal.isEmpty()) {
            note(
                    Cause.KEPT_TOTAL,
                    lastRowIfTotal + ": the last row looks like a total, and was read as data."
                            + " To leave it out, use ",
                    Remedies.SKIP_FOOTER.with(1),
                    ".");
        }
        lastRowIfTotal = "";
    }

    private void note(Cause cause, Object... notice) {
        notices.putIfAbsent(cause, Diagnostic.of(notice));
    }

    private static String place(CsvBlock block, int offset) {
        return CsvErrors.place(block.file.input(), block.lineAt(offset));
    }

    private static String line(CsvBlock block, int offset) {
        int end = LineBreaks.endOf(block.bytes, offset, block.length);
        int start = RepeatedLines.afterMark(block.bytes, offset, end);
        return Messages.quote(new String(block.bytes, start, end - start, StandardCharsets.UTF_8));
    }

    void report(Run run) {
        for (Map.Entry<Cause, Diagnostic> notice : notices.entrySet()) {
            int others = notice.getKey() == Cause.SKIPPED_TOTAL ? skippedTotals - 1 : 0;
            run.notice(Diagnostic.of(notice.getValue(), CsvErrors.otherFiles(others)));
        }
    }
}
