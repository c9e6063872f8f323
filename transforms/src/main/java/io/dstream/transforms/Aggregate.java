package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.transforms.eval.Aggregation;
import io.dstream.transforms.eval.Runs;
import io.dstream.transforms.step.Assignments;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives a row for each segment, led by its keys, or one row for a stream without segments. */
record Aggregate(List<Assignment> assignments) implements Step {
    Aggregate {
        assignments = Assignments.atLeastOne("aggregate", assignments);
    }

    @Override
    public Stage plan(Schema input) {
        Aggregation planned = newAggregation(input);
        return new ScanStage() {
            @Override
            public Schema schema() {
                return planned.schema();
            }

            @Override
            public BitSet needs(BitSet wanted) {
                return planned.reads();
            }

            @Override
            public Dstream open(Dstream stream, Request request) {
                Aggregation aggregation = newAggregation(input);
                Dstream arguments = new RowFunction(
                                aggregation.argumentSchema(), planned.reads(), aggregation::arguments)
                        .open(stream, request);
                return new RowFunction(schema(), new BitSet(), aggregation::results)
                        .open(new Grouping(arguments, aggregation), request);
            }
        };
    }

    private Aggregation newAggregation(Schema input) {
        return new Aggregation(input.segmentKeys(), assignments, input);
    }

    @Override
    public String describe() {
        return Assignments.describe("aggregate", assignments);
    }

    /** A part of the step that treats each row alone, and so reports its first bad row as any row stage does. */
    private record RowFunction(Schema schema, BitSet reads, UnaryOperator<Chunk> function) implements RowStage {
        @Override
        public BitSet needs(BitSet wanted) {
            return reads;
        }

        @Override
        public UnaryOperator<Chunk> newFunction(BitSet wanted) {
            return function;
        }
    }

    /** Feeds the aggregation a group for each segment. Its chunks have no columns, and a row for each complete group. */
    private static final class Grouping extends Transform {
        /** Bounds the state, however many segments a chunk has. */
        private static final int MAX_GROUPS_AT_ONCE = 2048;

        private final Aggregation aggregation;
        private final boolean segmented;
        private final Runs runs = new Runs(MAX_GROUPS_AT_ONCE);
        private @Nullable Chunk chunk;
        private int row;

        /** The latest group, which the next row may continue. All before it have been handed out. */
        private int group;

        private long segment;
        private boolean started;
        private boolean ended;

        Grouping(Dstream arguments, Aggregation aggregation) {
            super(arguments, Schema.of());
            this.aggregation = aggregation;
            this.segmented = arguments.schema().isSegmented();
        }

        @Override
        protected @Nullable Chunk produce() {
            if (ended) {
                return null;
            }
            aggregation.keepOnly(group);
            group = 0;
            if (chunk == null || row == chunk.size()) {
                chunk = nextInput();
                row = 0;
            }
            if (chunk == null) {
                ended = true;
                return completeGroups(started || !segmented ? 1 : 0);
            }
            cutRuns(chunk);
            aggregation.add(chunk, runs);
            return completeGroups(group);
        }

        private void cutRuns(Chunk rows) {
            runs.startAt(row);
            while (row < rows.size() && !runs.isFull()) {
                long next = segmented ? rows.segments().raw(row) : 0;
                group += started && next != segment ? 1 : 0;
                segment = next;
                started = true;
                row = rows.segmentEnd(row);
                runs.add(row, group);
            }
        }

        private Chunk completeGroups(int count) {
            return Chunk.of(schema(), count, new Column[0], null);
        }

        @Override
        protected void forget() {
            aggregation.clear();
            chunk = null;
            group = 0;
            started = false;
            ended = false;
        }
    }
}
