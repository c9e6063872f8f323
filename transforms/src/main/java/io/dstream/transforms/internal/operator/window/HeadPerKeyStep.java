package io.dstream.transforms.internal.operator.window;

import io.dstream.Schema;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.aggregate.DividedGroupDetector;
import io.dstream.transforms.internal.operator.row.HeadStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/** Keeps the first rows of each group within each segment, after skipping some. */
public record HeadPerKeyStep(HeadStep head, List<String> by) implements Step {
    public HeadPerKeyStep {
        by = List.copyOf(by);
    }

    @Override
    public Stage plan(Schema input) {
        KernelPlan numbering = new KernelPlan(input, ColumnNames.positions(input, by), false);
        ScanStage stage = RowsByNumber.stage(numbering, Projection.from(input), head.skip(), head.end());
        return DividedGroupDetector.watch("head", by, input, stage);
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return head.describe() + ColumnNames.by(by);
    }
}
