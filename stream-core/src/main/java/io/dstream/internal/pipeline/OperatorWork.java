package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.RowWork;
import io.dstream.Schema;
import java.util.Arrays;
import java.util.List;

/** Operators that take no turns and give one piece for a chunk, as work for a source with threads of its own. */
public final class OperatorWork implements RowWork {
    private final List<MorselOperator> operators;

    /** The rows that have entered each operator in finished chunks. */
    private final long[] rowsBefore;

    public OperatorWork(List<MorselOperator> operators) {
        this.operators = operators;
        this.rowsBefore = new long[operators.size()];
    }

    @Override
    public Schema schema() {
        return operators.get(operators.size() - 1).schema();
    }

    @Override
    public Lane newLane() {
        List<OperatorLane> lanes = operators.stream().map(OperatorLane::new).toList();
        return new Lane() {
            @Override
            public Chunk apply(Chunk chunk) {
                Chunk rows = chunk;
                for (OperatorLane lane : lanes) {
                    lane.startMorsel();
                    lane.accept(rows);
                    MorselLane prepared = lane.prepareAll();
                    rows = prepared == null ? null : prepared.output();
                }
                return rows == null ? Chunk.empty(schema()) : rows;
            }

            @Override
            public void finish() {
                for (int index = lanes.size() - 1; index >= 0; index--) {
                    rowsBefore[index] = lanes.get(index).finish(rowsBefore[index]);
                }
            }
        };
    }

    @Override
    public void rewind() {
        Arrays.fill(rowsBefore, 0);
    }
}
