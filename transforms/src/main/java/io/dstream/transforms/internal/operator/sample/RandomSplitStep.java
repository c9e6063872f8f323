package io.dstream.transforms.internal.operator.sample;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.row.SplitStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Appends {@code part}, which is {@code test} in an exact share of the rows, drawn at random, and {@code train} in the rest. */
public record RandomSplitStep(double testShare, long seed) implements Step {
    public RandomSplitStep {
        if (!(testShare > 0 && testShare < 1)) {
            throw new PlanException(
                    "split needs a share of test rows between 0 and 1, such as 0.2, not " + testShare + ".");
        }
    }

    @Override
    public Stage plan(Schema input) {
        Projection output = Projection.from(input)
                .add(new Field(SplitStep.PART, Type.STRING))
                .build();
        return ScanStage.of(output.schema(), output::needs, (rows, request) -> {
            request.run().expectResets();
            return new SelectionSampler(rows, output);
        });
    }

    @Override
    public boolean readsInputTwice() {
        return true;
    }

    @Override
    public String describe() {
        return "split off " + testShare + " of the rows at random, with the seed " + seed;
    }

    /** Counts the rows, and then draws each with the chance of those still wanted among those still to come. */
    private final class SelectionSampler extends Transform {
        private static final byte[] TRAIN = SplitStep.TRAIN.getBytes(StandardCharsets.UTF_8);
        private static final byte[] TEST = SplitStep.TEST.getBytes(StandardCharsets.UTF_8);

        private final Dstream input;
        private final Projection output;
        private final StringColumnBuffer parts = new StringColumnBuffer();
        private SplittableRandom random = new SplittableRandom(seed);
        private long total = -1;
        private long seen;
        private long drawn;

        SelectionSampler(Dstream input, Projection output) {
            super(input, output.schema());
            this.input = input;
            this.output = output;
        }

        @Override
        protected @Nullable Chunk produce() {
            if (total < 0) {
                long count = 0;
                for (Chunk chunk = nextInput(); chunk != null; chunk = nextInput()) {
                    count += chunk.size();
                }
                input.reset();
                total = count;
            }
            return super.produce();
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            long wanted = SampleOperator.wholeRows(testShare, total);
            parts.clear();
            for (int row = 0; row < chunk.size(); row++, seen++) {
                boolean isTest = random.nextDouble() * (double) (total - seen) < (double) (wanted - drawn);
                byte[] part = isTest ? TEST : TRAIN;
                parts.append(part, 0, part.length);
                drawn += isTest ? 1 : 0;
            }
            return output.apply(chunk, parts.column());
        }

        @Override
        protected void forget() {
            random = new SplittableRandom(seed);
            seen = 0;
            drawn = 0;
        }
    }
}
