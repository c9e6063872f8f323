package io.dstream.transforms.internal.operator.row;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.exec.RunContext;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Keeps the first rows of the whole stream, after skipping some, and reads no further. */
public record HeadStep(long rows, long skip) implements Step {
    public HeadStep {
        if (rows < 0 || skip < 0) {
            throw new PlanException(
                    "head needs a number of rows that is not negative, not " + Math.min(rows, skip) + ".");
        }
    }

    /** Returns the number of the last row that it keeps. */
    public long end() {
        return skip + Math.min(rows, Request.NO_LIMIT - skip);
    }

    @Override
    public Stage plan(Schema input) {
        return new ScanStage() {
            @Override
            public Schema schema() {
                return input;
            }

            @Override
            public BitSet needs(BitSet wanted) {
                return wanted;
            }

            @Override
            public long rowsNeeded(long rowsWanted) {
                return end();
            }

            @Override
            public Dstream open(Dstream stream, Request request) {
                RunContext.of(request.run()).expectEarlyStop();
                return new LimitOperator(stream);
            }
        };
    }

    @Override
    public String describe() {
        return "head " + rows + (skip > 0 ? " after " + skip : "");
    }

    private final class LimitOperator extends Transform {
        private long seen;

        LimitOperator(Dstream input) {
            super(input, input.schema());
        }

        @Override
        protected @Nullable Chunk produce() {
            return seen < end() ? super.produce() : null;
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            int from = (int) Math.min(Math.max(skip - seen, 0), chunk.size());
            int to = (int) Math.min(end() - seen, chunk.size());
            seen += chunk.size();
            return chunk.slice(from, to);
        }

        @Override
        protected void forget() {
            seen = 0;
        }
    }
}
