package io.dstream.sources.csv.internal.scan;

import io.dstream.Remedy;
import io.dstream.Run;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.block.TotalRow;
import io.dstream.sources.csv.internal.layout.RowLabels;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RepeatedLines;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.sources.internal.union.MissingColumnNotices;
import io.dstream.spi.Diagnostic;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Tells the user what a scan assumed of the layout of its files, and which lines it left out: one notice for each cause. */
final class LayoutNotices {
    private enum Cause {
        SEPARATORS,
        REPEAT,
        SWALLOWED_ROWS,
        SKIPPED_TOTAL,
        KEPT_TOTAL
    }

    private final CsvColumns columns;
    private final BitSet used;
    private final Run run;

    /** The notice for the first case of each cause. */
    private final Map<Cause, Diagnostic> notices = new EnumMap<>(Cause.class);

    private String lastRowIfTotal = "";
    private int skippedTotals;

    LayoutNotices(CsvFindings findings, BitSet used, Run run) {
        this.columns = findings.columns;
        this.used = used.get(0, findings.visibleColumns());
        this.run = run;
    }

    /** Reports what was known before the first row. */
    void reportFindings() {
        reportHeaders();
        if (columns.files.size() > 1) {
            reportMissingColumns();
        }
    }

    private void reportHeaders() {
        if (!columns.emptyFiles.isEmpty()) {
            run.notice(Messages.visible(columns.emptyFiles.get(0)) + " is empty, and was left out."
                    + FileLists.otherFiles(columns.emptyFiles.size() - 1));
        }
        for (CsvFile.Assumption kind : CsvFile.Assumption.values()) {
            List<CsvFile> affected = new ArrayList<>();
            for (CsvFile file : columns.files) {
                if (file.assumptions().containsKey(kind)) {
                    affected.add(file);
                }
            }
            if (!affected.isEmpty()) {
                CsvFile first = affected.get(0);
                run.notice(Diagnostic.of(
                        Messages.visible(first.input().name()) + ": ",
                        first.assumptions().getOrDefault(kind, Diagnostic.NONE),
                        FileLists.otherFiles(affected.size() - 1)));
            }
        }
    }

    private void reportMissingColumns() {
        String first = "";
        List<String> firstMissing = List.of();
        int affected = 0;
        for (CsvFile file : columns.files) {
            List<String> lacking = used.stream()
                    .filter(column -> columns.field(file, column) < 0)
                    .mapToObj(column -> columns.specs.get(column).name())
                    .toList();
            List<String> missing =
                    MissingColumnNotices.in(run).unfilled(file.input().name(), lacking);
            if (!missing.isEmpty() && affected++ == 0) {
                first = file.input().name();
                firstMissing = missing;
            }
        }
        if (affected > 0) {
            run.notice(FileLists.lacks(first, firstMissing, affected));
        }
    }

    /** Tells whether the last row of a block is called a total. It is for the worker, which has that row in cache. */
    static boolean endsInTotal(CsvBlock block) {
        if (block.table.rows == 0) {
            return false;
        }
        CsvCell label = new CsvCell();
        int start = block.table.recordStarts[block.table.rows - 1];
        TotalRow.moveToLabel(label, block.bytes, start, block.length, block.file.dialect());
        return RowLabels.isBareTotal(label.bytes, label.start, label.end);
    }

    /** Takes note of the next block. */
    void observe(CsvBlock block, boolean endsInTotal) {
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
        if (columns.options.findsTotal()) {
            observeTotal(block, endsInTotal);
        }
    }

    private void observeTotal(CsvBlock block, boolean endsInTotal) {
        if (block.table.rows > 0) {
            lastRowIfTotal = endsInTotal ? place(block, block.table.recordStarts[block.table.rows - 1]) : "";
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

    /** Reports what the rows showed. */
    void reportRows() {

        for (Map.Entry<Cause, Diagnostic> notice : notices.entrySet()) {
            int others = notice.getKey() == Cause.SKIPPED_TOTAL ? skippedTotals - 1 : 0;
            run.notice(Diagnostic.of(notice.getValue(), FileLists.otherFiles(others)));
        }
    }
}
