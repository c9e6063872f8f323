package io.dstream.transforms.internal.plan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.exec.RunContext;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Sees to it that user code meets each row once in a run. It counts the readers of each {@link Prefix} before that is planned, and
 * holds the rows that are kept for them. The runs that survey for this one, and its later tries, share all that.
 */
public final class SharedInputs {
    /** The part of the work that is left which the run of a kept table stands for. */
    private static final double PART_OF_KEPT_ROWS = 0.5;

    private final Job job;
    private final Run run;

    /** A run on behalf of another plans parts of the same tree, whose readers have been counted. */
    private final boolean counts;

    private SharedInputs(Job job, Run run, boolean counts) {
        this.job = job;
        this.run = run;
        this.counts = counts;
    }

    public static SharedInputs of(Run run) {
        RunContext context = RunContext.of(run);
        return context.stateOf(SharedInputs.class, SharedInputs.class, () -> {
            Job job = context.stateOf(Job.class, Job.class, () -> new Job(context));
            job.continueIn(context);
            return new SharedInputs(job, run, true);
        });
    }

    /** Announces, before it is planned, a table that is read beside others in this run by something that is no step. */
    public void expect(Object reader, Source table) {
        if (counts && job.announced.add(reader)) {
            count(table).readers++;
        }
    }

    /** Counts the other tables of a user's step, which names them only as it is fitted to its input. */
    void countOtherTables(Prefix prefix, CombiningStep step, Schema input) {
        if (counts && !prefix.areOtherTablesCounted) {
            prefix.areOtherTablesCounted = true;
            Set<Source> tables = Collections.newSetFromMap(new IdentityHashMap<>(2));
            step.combine(input, table -> {
                if (tables.add(table)) {
                    count(table).readers++;
                }
                return table.draftSchema(run);
            });
        }
    }

    /** Counts the readers within a table that is about to be planned. */
    void countWithin(Source table) {
        if (counts) {
            count(table);
        }
    }

    private Prefix count(Source table) {
        Source source = Planner.sourceOf(table);
        Prefix prefix = prefixOf(source);
        if (!prefix.isCounted && source instanceof CachedSource cache && cache.readsInput(run)) {
            count(cache.input()).readers++;
        }
        prefix.isCounted = true;
        for (Step step : Planner.stepsOf(table)) {
            Prefix next = prefix.then(step);
            if (!next.isCounted) {
                next.isCounted = true;
                prefix.readers++;
                for (OtherTable other : Planner.otherTablesOf(step)) {
                    count(other.source()).readers++;
                }
            }
            prefix = next;
        }
        return prefix;
    }

    private Prefix prefixOf(Source source) {
        return job.sources.computeIfAbsent(source, absent -> new Prefix());
    }

    /** Returns the prefix of a table for each number of its steps, from none to all. */
    List<Prefix> prefixesOf(Source table) {
        List<Prefix> prefixes = new ArrayList<>();
        prefixes.add(prefixOf(Planner.sourceOf(table)));
        for (Step step : Planner.stepsOf(table)) {
            prefixes.add(prefixes.get(prefixes.size() - 1).then(step));
        }
        return prefixes;
    }

    /** Tells whether reading the rows of a node again would run user code again. */
    static boolean repeatsUserCode(PlanNode node, Run run) {
        for (PlanNode below : node.topDown()) {
            if (below instanceof ScanNode scan ? repeatsUserCode(scan.source(), run) : below.runsUserCode()) {
                return true;
            }
        }
        return false;
    }

    private static boolean repeatsUserCode(Source source, Run run) {
        return !(source instanceof KeptRows || source instanceof ReducedRows) && source.runsUserCode(run);
    }

    /** Starts the one pass over the rows of a prefix, which are those of a pipeline. */
    KeptRows keep(Prefix prefix, Pipeline rows) {
        prefix.isKept = true;
        try {
            Settings settings = Progress.of(job.run).aside(PART_OF_KEPT_ROWS, settingsOfPart());
            KeptRows kept = new KeptRows(new Borrower(rows.with(settings), this));
            closeAtEnd(kept::close);
            prefix.kept = kept;
            return kept;
        } finally {
            prefix.isKept = prefix.kept != null;
        }
    }

    /** Returns the settings for a run whose rows are kept, and whose notices must therefore reach the try that stands. */
    Settings settingsOfPart() {
        Diagnostic.Listener notices = job::notice;
        return job.run.settings().withNotices(notices);
    }

    /** Has something freed when the last try ends. */
    void closeAtEnd(Runnable close) {
        if (job.cleanUps.isEmpty()) {
            job.run.keepForLaterTries(Job.class, job::close);
        }
        job.cleanUps.add(close);
    }

    /** Lets a run on behalf of this one use the rows that are kept. */
    void lendTo(Run other) {
        RunContext.of(other).stateOf(SharedInputs.class, SharedInputs.class, () -> new SharedInputs(job, other, false));
    }

    /** Returns a table that uses the kept rows, in whatever run it is read. */
    Source lendTo(Pipeline table) {
        return job.cleanUps.isEmpty() ? table : new Borrower(table, this);
    }

    private static final class Job {
        final IdentityHashMap<Source, Prefix> sources = new IdentityHashMap<>(4);
        final Set<Object> announced = Collections.newSetFromMap(new IdentityHashMap<>(2));
        final Deque<Runnable> cleanUps = new ArrayDeque<>(2);
        private final List<Diagnostic> notices = new ArrayList<>();
        RunContext run;

        Job(RunContext run) {
            this.run = run;
        }

        void continueIn(RunContext latest) {
            run = latest;
            notices.forEach(latest::notice);
        }

        void notice(Diagnostic notice) {
            notices.add(notice);
            run.notice(notice);
        }

        /** Later rows may be made of earlier ones, so they go first. */
        void close() {
            if (!cleanUps.isEmpty()) {
                try {
                    cleanUps.removeLast().run();
                } finally {
                    close();
                }
            }
        }
    }

    private record Borrower(Pipeline table, SharedInputs lender) implements Source {
        private Pipeline in(Run run) {
            lender.lendTo(run);
            return table;
        }

        @Override
        public Schema schema() {
            return Driver.trueSchema(this);
        }

        @Override
        public Schema draftSchema(Run run) {
            return in(run).draftSchema(run);
        }

        @Override
        public Dstream scan(Request request) {
            return in(request.run()).scan(request);
        }

        @Override
        public int chunkSize() {
            return table.chunkSize();
        }

        @Override
        public Settings settings() {
            return table.settings();
        }

        @Override
        public String toString() {
            return table.toString();
        }
    }
}
