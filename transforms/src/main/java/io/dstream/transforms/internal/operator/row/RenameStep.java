package io.dstream.transforms.internal.operator.row;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.internal.text.NameOrder;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gives columns new names, all at once, so that two can swap. */
public record RenameStep(Map<String, String> newNames) implements Step {
    public RenameStep {
        newNames = NameOrder.copyOf(newNames);
    }

    @Override
    public Stage plan(Schema input) {
        List<Field> fields = new ArrayList<>(input.fields());
        BitSet renamed = new BitSet();
        newNames.forEach((oldName, newName) -> {
            int position = input.position(oldName);
            if (newName.isEmpty() || renamed.get(position)) {
                throw new PlanException(ColumnErrors.naming("Give the column ", oldName, " exactly one new name."));
            }
            renamed.set(position);
            fields.set(position, input.field(position).renamed(newName));
        });
        Schema schema = Schema.of(fields);
        if (input.isSegmented()) {
            schema = schema.segmentedBy(input.segmentKeys().stream()
                    .map(key -> fields.get(input.position(key)).name())
                    .toList());
        }
        return Projection.of(schema, IntStream.range(0, fields.size()).toArray());
    }

    @Override
    public String describe() {
        return "rename " + newNames;
    }
}
