package io.dstream.transforms.internal.plan;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.codec.RowStore;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.FilesRead;
import io.dstream.internal.exec.Profile;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.spill.TempFile;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.hint.ReducingSurveyStep;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the first half of a {@link ReducingSurveyStep} gave, in a temporary file that lasts as long as one run. */
final class ReducedRows implements Source {
    private static final double PART_OF_WORK = 0.6;

    private final Pipeline reduced;
    private final Schema schema;
    private final RowStore store;
    private final FilesRead files;
    private final boolean runsUserCode;
    private @Nullable Step rest;

    private ReducedRows(Pipeline reduced, Schema schema, FilesRead files, boolean runsUserCode) {
        this.files = files;
        this.runsUserCode = runsUserCode;
        this.reduced = reduced;
        this.schema = schema;
        this.store = new RowStore(
                schema, TempFile.shared("survey", reduced.settings().tempDir()));
    }

    /** Does the first half in a run of its own, whose notices are those of the given run, and surveys the result. */
    static ReducedRows of(ReducingSurveyStep step, Pipeline input, Run run) {
        Pipeline reduced = input.then(step.reduction())
                .with(SharedInputs.of(run)
                        .settingsOfPart()
                        .withMonitor(run.settings().monitor()));
        Profile profile = Profile.of(run);
        Profile.Counter outer = profile.counter();
        // That run reports its own time.
        profile.countIn(new Profile.Account().onCaller);
        FilesRead files = new FilesRead();
        Settings settings = Progress.of(run).aside(PART_OF_WORK, reduced.settings());
        ReducedRows kept = files.during(() -> Driver.run(settings, own -> fill(reduced, files, own, run)));
        profile.countIn(outer);
        kept.rest = step.afterReduction(kept);
        return kept;
    }

    private static ReducedRows fill(Pipeline reduced, FilesRead files, Run own, Run outer) {
        SharedInputs shared = SharedInputs.of(outer);
        shared.lendTo(own);
        try (Dstream chunks = reduced.scan(Request.all(reduced, own))) {
            ReducedRows kept = new ReducedRows(reduced, chunks.schema(), files, reduced.runsUserCode(own));
            if (kept.runsUserCode) {
                shared.closeAtEnd(kept.store::close);
            } else {
                outer.atEnd(kept.store::close);
            }
            MorselScan.drain(chunks, MorselOperator.sink(1, morsel -> kept.new StoringLane()), own);
            return kept;
        }
    }

    /** Returns the second half of the step. */
    Step rest() {
        return Objects.requireNonNull(rest);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    /** A later survey of these rows depends on the files that they came from. */
    @Override
    public Schema draftSchema(Run run) {
        return files.during(this::schema);
    }

    @Override
    public long estimatedRows(Run run) {
        return store.rows();
    }

    @Override
    public boolean runsUserCode(Run run) {
        return runsUserCode;
    }

    @Override
    public Dstream scan(Request request) {
        return store.scan(0, store.rows());
    }

    @Override
    public int chunkSize() {
        return reduced.chunkSize();
    }

    @Override
    public Settings settings() {
        return Driver.quiet(reduced.settings());
    }

    @Override
    public String toString() {
        return "the kept rows of " + reduced;
    }

    /** Encodes rows on the workers, and stores them in their turn. */
    private final class StoringLane implements MorselOperator.SinkLane {
        private final RowStore.Encoder encoder = new RowStore.Encoder(schema);
        private final List<RowStore.Block> blocks = new ArrayList<>();

        @Override
        public void prepare(Chunk rows) {
            blocks.clear();
            encoder.encode(rows, blocks::add);
        }

        @Override
        public void takeTurn(int turn) {
            blocks.forEach(store::add);
        }
    }
}
