package io.dstream.sources.csv.internal.scan;

import io.dstream.Run;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.union.MissingColumnNotices;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Tells the user what a scan assumed or left out: one notice for each cause, and only about the columns in use. */
final class CsvNotices {
    private final CsvColumns columns;
    private final BitSet used;
    private final Run run;
    private final LayoutNotices layout;
    private boolean rowsReported;

    CsvNotices(CsvFindings findings, BitSet used, Run run) {
        this.columns = findings.columns;
        this.used = used.get(0, findings.visibleColumns());
        this.run = run;
        this.layout = new LayoutNotices(columns.options);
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
                    + CsvErrors.otherFiles(columns.emptyFiles.size() - 1));
        }
        for (CsvFile.Assumption kind : CsvFile.Assumption.values()) {
            List<CsvFile> affected = new ArrayList<>(columns.files);
            affected.removeIf(file -> !file.assumptions().containsKey(kind));
            if (!affected.isEmpty()) {
                CsvFile first = affected.get(0);
                run.notice(Diagnostic.of(
                        Messages.visible(first.input().name()) + ": ",
                        first.assumptions().getOrDefault(kind, Diagnostic.NONE),
                        CsvErrors.otherFiles(affected.size() - 1)));
            }
        }
    }

    private void reportMissingColumns() {
        String first = "";
        List<String> firstMissing = List.of();
        int affected = 0;
        for (CsvFile file : columns.files) {
            List<String> lacking = names(used.stream()
                    .filter(column -> columns.field(file, column) < 0)
                    .boxed()
                    .toList());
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

    /** Takes note of the next block. */
    void observe(CsvBlock block) {
        layout.observe(block);
    }

    /** Reports what the rows showed, the first time that a pass ends or is closed. */
    void reportRows() {
        if (rowsReported) {
            return;
        }
        rowsReported = true;
        layout.report(run);
    }

    private List<String> names(List<Integer> positions) {
        return positions.stream()
                .map(column -> columns.specs.get(column).name())
                .toList();
    }
}
