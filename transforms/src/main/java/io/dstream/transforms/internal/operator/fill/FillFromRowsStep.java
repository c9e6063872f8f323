package io.dstream.transforms.internal.operator.fill;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.internal.Inference;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.CommonColumn;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.aggregate.DividedGroupDetector;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Fills nulls and NaNs from the nearest rows of their group that have a value. See {@link FillPasses}. */
public record FillFromRowsStep(
        List<String> columns,
        Way way,
        List<String> by,
        @Nullable String on,
        @Nullable Distance within) implements Step {
    /** Where a value comes from. */
    public enum Way {
        /** The nearest row before. */
        FORWARD,
        /** The nearest row after. */
        BACKWARD,
        /** The line between the two. */
        LINEAR
    }

    public FillFromRowsStep {
        columns = ColumnNames.atLeastOne("fill-na", columns);
    }

    @Override
    public Stage plan(Schema input) {
        int[] positions =
                Arrays.stream(ColumnNames.positions(input, columns)).distinct().toArray();
        StageChain chain = new StageChain(input);
        if (way == Way.LINEAR) {
            List<Assignment> floats = new ArrayList<>();
            Arrays.stream(positions).forEach(position -> prepareForLine(input.field(position), floats));
            chain.mutate(floats);
        }
        FillPasses passes = new FillPasses(chain, positions, ColumnNames.positions(input, by), on, within);
        switch (way) {
            case FORWARD -> passes.fillForward();
            case BACKWARD -> passes.fillBackward();
            case LINEAR -> passes.fillAlongLines();
        }
        return DividedGroupDetector.watch("fill-na", by, input, chain);
    }

    private static void prepareForLine(Field field, List<Assignment> floats) {
        Type type = field.type();
        if (type.isInteger() || Inference.isUntyped(field)) {
            floats.add(new Assignment(field.name(), CommonColumn.convert(field, Type.FLOAT64)));
        } else if (!type.isFloat() && !TypeRules.isTime(type)) {
            throw ColumnErrors.wrongType(
                    "Filling along a line needs integers, floats or times",
                    field,
                    "Convert it first, or fill it forward.");
        }
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public String describe() {
        return "fill-na " + String.join(", ", columns) + " " + way.name().toLowerCase(Locale.ROOT)
                + ColumnNames.by(by)
                + (on == null ? "" : " on " + on)
                + (within == null ? "" : " within " + within);
    }
}
