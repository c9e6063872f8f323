package io.dstream.transforms.internal.operator.row;

import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.List;

/** Keeps all but the given columns. */
public record DropStep(List<String> columns) implements Step {
    public DropStep {
        columns = ColumnNames.atLeastOne("drop", columns);
    }

    @Override
    public Stage plan(Schema input) {
        BitSet kept = Request.allColumns(input);
        for (int position : ColumnNames.positions(input, columns)) {
            kept.clear(position);
        }
        if (kept.isEmpty()) {
            throw new PlanException("drop would leave no column. Keep at least one.");
        }
        return Projection.keeping(input, kept.stream().toArray());
    }

    @Override
    public String describe() {
        return "drop " + String.join(", ", columns);
    }
}
