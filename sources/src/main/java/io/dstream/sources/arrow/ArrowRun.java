package io.dstream.sources.arrow;

import io.dstream.Dstream;
import io.dstream.Guess;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.RunContext;
import java.util.ArrayList;
import java.util.List;

/** An Arrow source within one run, which takes the declared types for a guess where values may stray from them. */
final class ArrowRun implements Guess {
    final Layout layout;
    private final Table table;
    private final Run run;
    private final List<ArrowScan> scans = new ArrayList<>();

    ArrowRun(Table table, Run run) {
        this.table = table;
        this.run = run;
        this.layout = table.layout(run);
        if (!layout.doubtful().isEmpty()) {
            RunContext.of(run).relyOn(this);
        }
    }

    Dstream scan(Request request) {
        ArrowScan scan = new ArrowScan(table, layout, request);
        scans.add(scan);
        return scan;
    }

    @Override
    public boolean holdsForColumnsInUse() {
        return scans.stream().noneMatch(ArrowScan::mayYetMisfit) || holdsForAllColumns();
    }

    @Override
    public boolean holdsForAllColumns() {
        return table.settle(layout, run).schema().equals(layout.schema());
    }
}
