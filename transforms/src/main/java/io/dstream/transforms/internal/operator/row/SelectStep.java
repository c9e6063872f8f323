package io.dstream.transforms.internal.operator.row;

import io.dstream.Schema;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.ExpressionStage;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.aggregate.GroupKeys;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/** Keeps the given columns, in the given order. Any may be {@code EXPR as NAME}, which sees only the input. */
public record SelectStep(List<String> columns, UserFunctions functions) implements UserFunctions.Caller {
    public SelectStep(List<String> columns) {
        this(columns, UserFunctions.NONE);
    }

    public SelectStep {
        columns = ColumnNames.atLeastOne("select", columns);
    }

    @Override
    public Step using(UserFunctions known) {
        return new SelectStep(columns, known.namedIn(columns));
    }

    @Override
    public Stage plan(Schema input) {
        if (GroupKeys.hasAlias(columns, input)) {
            return new ExpressionStage(input, GroupKeys.namesAndAliases(columns, input, functions));
        }
        return Projection.keeping(input, ColumnNames.positions(input, columns));
    }

    @Override
    public String describe() {
        return "select " + String.join(", ", columns);
    }
}
