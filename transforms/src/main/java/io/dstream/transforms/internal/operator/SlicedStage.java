package io.dstream.transforms.internal.operator;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.ScanStage;
import java.util.BitSet;

/** Runs a stage that adds many columns on {@linkplain SliceOperator slices}, not on a reading thread's whole chunks. */
public record SlicedStage(RowStage stage, int cellsPerRow) implements ScanStage {
    @Override
    public Schema schema() {
        return stage.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return stage.needs(wanted);
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return stage.rowsNeeded(rowsWanted);
    }

    @Override
    public Dstream open(Dstream rows, Request request) {
        return stage.open(SliceOperator.forCells(rows, cellsPerRow, request.run()), request);
    }
}
