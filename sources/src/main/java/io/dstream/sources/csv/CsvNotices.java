package io.dstream.sources.csv;

import io.dstream.Messages;
import io.dstream.Run;
import io.dstream.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Tells the user what a scan assumed or left out: one notice for each cause, and only about the columns in use. */
final class CsvNotices {
    private static final List<String> WORDS_FOR_TOTAL =
            List.of("total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totale", "totaal");

    private final CsvColumns columns;
    private final BitSet used;
    private final Run run;
    private final Cell cell = new Cell();

    private String firstSeparatorRow = "";
    private String lastRowIfTotal = "";
    private String firstTotal = "";
    private boolean rowsReported;

    CsvNotices(Findings findings, BitSet used, Run run) {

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
                    + otherFiles(columns.emptyFiles.size() - 1));
        }
        for (CsvFile.Assumption kind : CsvFile.Assumption.values()) {
            List<CsvFile> affected = new ArrayList<>(columns.files);
            affected.removeIf(file -> !file.assumptions().containsKey(kind));
            if (!affected.isEmpty()) {
                CsvFile first = affected.get(0);
                run.notice(Messages.visible(first.input().name()) + ": "
                        + first.assumptions().get(kind) + otherFiles(affected.size() - 1));
            }
        }
    }

    private void reportMissingColumns() {
        String first = "";
        int affected = 0;
        for (CsvFile file : columns.files) {
            List<String> missing = names(used.stream()
                    .filter(column -> columns.field(file, column) < 0)
                    .boxed()
                    .toList());
            if (!missing.isEmpty() && affected++ == 0) {
                first = Messages.visible(file.input().name()) + " lacks " + Messages.list(missing)
                        + ", so its rows are null there.";
            }
        }
        if (affected > 0) {
            run.notice(first + otherFiles(affected - 1));
        }
    }

    /** Takes note of the next block. */
    void observe(Block block) {
        if (firstSeparatorRow.isEmpty() && block.firstSeparatorRow >= 0) {
            firstSeparatorRow = CsvErrors.place(block.file.input(), block.lineAt(block.firstSeparatorRow));
        }
        int lastRow = block.table.rows - 1;
        if (lastRow >= 0) {
            lastRowIfTotal = startsWithTotal(block, lastRow)
                    ? CsvErrors.place(block.file.input(), block.lineOfRow(lastRow))
                    : "";
        }
        if (block.endsFile && block.fault() == null && firstTotal.isEmpty() && columns.options.skipFooter == 0) {
            firstTotal = lastRowIfTotal;
        }
    }

    private boolean startsWithTotal(Block block, int row) {
        for (int field = 0; field < block.file.width(); field++) {
            cell.moveTo(block.table, row, field, block.file.dialect());
            if (!cell.isEmpty()) {
                int end = cell.bytes[cell.end - 1] == ':' ? cell.end - 1 : cell.end;
                for (String word : WORDS_FOR_TOTAL) {
                    if (Words.spells(cell.bytes, cell.start, end, word)) {
                        return true;
                    }
                }
                return false;
            }
        }
        return false;
    }

    /** Reports what the rows showed, the first time that a pass ends or is closed. */
    void reportRows() {
        if (rowsReported) {
            return;
        }
        rowsReported = true;
        if (!firstSeparatorRow.isEmpty()) {
            run.notice("Rows of nothing but separators were skipped, the first at " + firstSeparatorRow
                    + ". To keep them as rows of nulls, use --keep-empty-rows.");
        }
        if (!firstTotal.isEmpty()) {
            run.notice(firstTotal + ": the last row looks like a total, and was read as data."
                    + " To leave it out, use --skip-footer 1.");
        }
    }

    private static String otherFiles(int count) {
        return count == 0 ? "" : " Likewise in " + Messages.count(count, "other file") + ".";
    }

    private List<String> names(List<Integer> positions) {
        return positions.stream()
                .map(column -> columns.specs.get(column).name())
                .toList();
    }
}
