package io.dstream.transforms.internal.operator.row;

import io.dstream.Schema;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/** Keeps the given columns, in the given order. */
public record SelectStep(List<String> columns) implements Step {
    public SelectStep {
        columns = ColumnNames.atLeastOne("select", columns);
    }

    @Override
    public Stage plan(Schema input) {
        return Projection.keeping(input, ColumnNames.positions(input, columns));
    }

    @Override
    public String describe() {
        return "select " + String.join(", ", columns);
    }
}
