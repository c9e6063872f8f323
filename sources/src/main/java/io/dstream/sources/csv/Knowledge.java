package io.dstream.sources.csv;

import io.dstream.DataException;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.sources.Input;
import io.dstream.sources.Inputs;
import io.dstream.sources.inference.HeadScope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a source remembers between runs, for as long as its files stay the same. Any thread may use it. */
final class Knowledge {
    private final List<Input> inputs;
    private final CsvOptions options;
    private List<Object> versions = List.of();
    private @Nullable Findings findings;

    Knowledge(List<Input> inputs, CsvOptions options) {
        this.inputs = inputs;
        this.options = options;
    }

    /** Returns the latest findings, starting afresh if there are none or a file has changed. */
    synchronized Findings current(Run run) {
        List<Object> now = Inputs.asTheyAre(inputs).versions();
        if (findings == null || !now.equals(versions)) {
            findings = Findings.sample(readColumns(run), run);
            versions = now;
        }
        return findings;
    }

    /** Reads the header of each file. One with nothing in it has no rows to lose, so it matters only if all are so. */
    CsvColumns readColumns(Run run) {
        if (options.grouping != null && options.grouping.codePointAt(0) == options.decimal) {
            throw new PlanException("The decimal mark and the mark between groups of digits must differ.");
        }
        List<CsvFile> files = new ArrayList<>();
        List<String> empty = new ArrayList<>();
        for (Input input : inputs) {
            FileStart.read(input, options, run).ifPresentOrElse(files::add, () -> empty.add(input.name()));
        }
        if (files.isEmpty()) {
            String where = options.skip > 0 ? " below the skipped lines" : "";
            throw new DataException(
                    Messages.visible(inputs.get(0).name()) + " is empty" + where + ": it has not even a header.");
        }
        return new CsvColumns(HeaderAgreement.of(files, options, run), empty, options);
    }

    /** Returns findings that hold for some columns and rows, which may take a pass over the files. */
    synchronized Findings settle(Findings used, BitSet columns, long limit, Run run) {
        Findings latest = latestFor(used);
        findings = HeadScope.survey(new Inputs(inputs, versions), limit, rows -> latest.settled(columns, rows, run));
        return findings;
    }

    /** Records that a whole pass fitted some columns. */
    synchronized void confirm(Findings used, BitSet columns) {
        Findings latest = latestFor(used);
        if (latest.readsAlike(used, columns)) {
            findings = latest.confirmed(columns);
        }
    }

    private Findings latestFor(Findings used) {
        if (findings == null || findings.columns != used.columns) {
            throw CsvErrors.changed(inputs.get(0));
        }
        return findings;
    }
}
