package io.dstream.transforms.internal.operator.batch;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.CompoundStep;
import io.dstream.transforms.internal.operator.row.SelectStep;
import io.dstream.transforms.step.Step;
import java.util.List;

/** Selects the key of a table that a check refers to, and names that table if it lacks a column. */
public record ReferencedKeyStep(SelectStep key, String table) implements CompoundStep {
    @Override
    public List<Step> parts(Schema input) {
        try {
            key.plan(input);
        } catch (PlanException refused) {
            throw refused.diagnostic().kind() == PlanException.Kind.UNKNOWN_COLUMN
                    ? new PlanException(
                            Diagnostic.of("In " + Messages.visible(table) + ", which must have the keys: ", refused))
                    : refused;
        }
        return List.of(key);
    }

    @Override
    public String describe() {
        return key.describe();
    }
}
