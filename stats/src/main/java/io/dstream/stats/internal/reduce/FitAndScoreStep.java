package io.dstream.stats.internal.reduce;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.internal.replay.Scores;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.internal.operator.learn.LearningStep;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds directions in one pass, and appends the first scores of the same rows in a second. */
public record FitAndScoreStep<R>(AnalysisStep<R> fitting, int count) implements InputAwareStep {
    @Override
    public Stage plan(Schema input) {
        return new Placed(null).plan(input);
    }

    @Override
    public Step following(Pipeline rows) {
        return new Placed(rows);
    }

    @Override
    public boolean readsInputTwice() {
        return true;
    }

    @Override
    public String describe() {
        return fitting.describe() + ", with " + Messages.count(count, "score");
    }

    private List<String> scoreNames(Schema input) {
        List<String> names = fitting.analysis().scoreNames(input);
        Scores.requireCount(count, names.size());
        return names.subList(0, count);
    }

    @SuppressWarnings("serial") // It stays within its pipeline.
    private final class Placed implements LearningStep {
        private final @Nullable Pipeline table;
        private volatile @Nullable Scores learnt;

        Placed(@Nullable Pipeline table) {
            this.table = table;
        }

        @Override
        public List<Derivation> derivations(Schema input) {
            Scores scores = learnt;
            return List.of(
                    scores != null
                            ? scores.derivation()
                            : Derivation.unrepeatable(
                                    fitting.describe(), fitting.analysis().names(input), scoreNames(input)));
        }

        @Override
        public Stage plan(Schema input) {
            EarlierSteps earlier = new EarlierSteps(table, input);
            Projection output = Scores.output(input, scoreNames(input));
            int[] reads = fitting.fitter(earlier).reads().stream().toArray();
            return ScanStage.of(
                    output.schema(),
                    wanted -> ColumnNames.union(output.needs(wanted), reads),
                    (rows, request) -> open(rows, request, earlier, output.schema()));
        }

        private Dstream open(Dstream rows, Request request, EarlierSteps earlier, Schema output) {
            request.run().expectResets();
            return new Transform(rows, output) {
                /** It outlasts a reset, which so takes one pass. */
                private @Nullable Dstream scored;

                @Override
                protected @Nullable Chunk produce() {
                    if (scored == null) {
                        R fit = fitting.fitter(earlier).fit(rows, request.run());
                        Scores scores = ((Scores) fitting.analysis().reduction(fit))
                                .first(count)
                                .forPreparedRows();
                        learnt = scores;
                        fitting.announce(fit);
                        rows.reset();
                        scored = scores.plan(earlier.schema()).open(rows, request);
                    }
                    return scored.next() ? scored.chunk() : null;
                }

                @Override
                protected void forget() {
                    if (scored != null) {
                        scored.reset();
                    }
                }
            };
        }
    }
}
