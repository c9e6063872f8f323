package io.dstream.sources.csv.internal.scan;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.sniff.CsvSniffer;
import io.dstream.sources.csv.internal.sniff.HeaderAgreement;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.internal.infer.HeadScope;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import io.dstream.sources.internal.io.TextErrors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a source remembers between runs, for as long as its files stay the same. Any thread may use it. */
public final class CsvKnowledge {
    private final List<Input> inputs;
    private final CsvOptions options;
    private List<Object> versions = List.of();
    private @Nullable CsvFindings findings;

    public CsvKnowledge(List<Input> inputs, CsvOptions options) {
        this.inputs = inputs;
        this.options = options;
    }

    /** Returns the latest findings, starting afresh if there are none or a file has changed. */
    synchronized CsvFindings current(Run run) {
        List<Object> now = InputSnapshot.asTheyAre(inputs).versions();
        if (findings == null || !now.equals(versions)) {
            findings = CsvFindings.sample(readColumns(run), run);
            versions = now;
        }
        return findings;
    }

    /** Reads the header of each file. One with nothing in it has no rows to lose, so it matters only if all are so. */
    public CsvColumns readColumns(Run run) {
        if (options.grouping != null && options.grouping.codePointAt(0) == options.decimal) {
            throw new PlanException("The decimal mark and the mark between groups of digits must differ.");
        }
        List<CsvFile> files = new ArrayList<>();
        List<String> empty = new ArrayList<>();
        for (Input input : inputs) {
            CsvSniffer.read(input, options, run).ifPresentOrElse(files::add, () -> empty.add(input.name()));
        }
        if (files.isEmpty()) {
            String where = options.skip > 0 ? " below the skipped lines" : "";
            throw TextErrors.of(inputs.get(0).name(), " is empty" + where + ": it has not even a header.");
        }
        return new CsvColumns(HeaderAgreement.of(files, options, run), empty, options);
    }

    /** Returns findings that hold for some columns and rows, which may take a pass over the files. */
    synchronized CsvFindings settle(CsvFindings used, BitSet columns, long limit, Run run) {
        CsvFindings latest = latestFor(used);
        findings = HeadScope.survey(
                new InputSnapshot(inputs, versions), limit, rows -> latest.settled(columns, rows, run));
        return findings;
    }

    /** Records that a whole pass fitted some columns. */
    synchronized void confirm(CsvFindings used, BitSet columns) {
        CsvFindings latest = latestFor(used);
        if (latest.readsAlike(used, columns)) {
            findings = latest.confirmed(columns);
        }
    }

    private CsvFindings latestFor(CsvFindings used) {
        if (findings == null || findings.columns != used.columns) {
            throw ResourceException.changed(inputs.get(0).name());
        }
        return findings;
    }
}
