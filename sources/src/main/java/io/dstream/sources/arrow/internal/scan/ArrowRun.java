package io.dstream.sources.arrow.internal.scan;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.exec.Guess;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.MorselScan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An Arrow source within one run, which takes the declared types for a guess where values may stray from them. */
final class ArrowRun implements Guess {
    final ArrowColumns layout;
    private final ArrowTable table;
    private final Run run;
    private final List<ArrowScan> scans = new ArrayList<>();

    ArrowRun(ArrowTable table, Run run) {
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
        Dstream rows = MorselScan.of(scan, run);
        return table.origin.reusesMemory() ? endingPipeline(rows) : rows;
    }

    /** Returns the rows as a plain stream, whose chunks later steps copy. */
    private static Dstream endingPipeline(Dstream rows) {
        return new BaseDstream(rows.schema()) {
            @Override
            protected @Nullable Chunk produce() {
                return rows.next() ? rows.chunk() : null;
            }

            @Override
            protected void rewind() {
                rows.reset();
            }

            @Override
            protected void release() {
                rows.close();
            }
        };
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
