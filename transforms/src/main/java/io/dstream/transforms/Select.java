package io.dstream.transforms;

import io.dstream.Schema;
import io.dstream.transforms.step.ColumnNames;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/** Keeps the given columns, in the given order. */
record Select(List<String> columns) implements Step {
    Select {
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
