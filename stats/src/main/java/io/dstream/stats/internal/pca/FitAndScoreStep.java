package io.dstream.stats.internal.pca;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.stats.model.PcaFit;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Finds principal components in one pass, and appends the scores of the same rows in a second. */
public record FitAndScoreStep(PcaOptions analysis, int count) implements Step {
    @Override
    public Stage plan(Schema input) {
        PcaScoresStep.requireCount(count, analysis.names(input).size());
        return new Planned(
                analysis,
                count,
                input,
                PcaScoresStep.output(input, count),
                analysis.fitter(input).reads());
    }

    @Override
    public boolean readsInputTwice() {
        return true;
    }

    @Override
    public String describe() {
        return analysis.describe() + ", with " + Messages.count(count, "score");
    }

    private record Planned(PcaOptions analysis, int count, Schema input, Projection output, BitSet reads)
            implements ScanStage {
        @Override
        public Schema schema() {
            return output.schema();
        }

        @Override
        public BitSet needs(BitSet wanted) {
            BitSet needed = output.needs(wanted);
            needed.or(reads);
            return needed;
        }

        @Override
        public Dstream open(Dstream rows, Request request) {
            request.run().expectResets();
            return new Transform(rows, schema()) {
                /** It outlasts a reset, which so takes one pass. */
                private @Nullable Dstream scored;

                @Override
                protected @Nullable Chunk produce() {
                    if (scored == null) {
                        PcaFit fit = analysis.fitter(input).fit(rows, request.run());
                        rows.reset();
                        scored = fit.scores(count).plan(input).open(rows, request);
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
