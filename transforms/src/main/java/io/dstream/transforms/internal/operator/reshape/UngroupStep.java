package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a row for each element of some lists, or of all if none is named, and repeats the other columns. */
public record UngroupStep(List<String> columns, boolean keepsEmpty) implements Step {
    public UngroupStep {
        columns = List.copyOf(columns);
    }

    @Override
    public Stage plan(Schema input) {
        int[] lists = columns.isEmpty() ? allLists(input) : ColumnNames.positions(input, columns);
        List<Field> fields = new ArrayList<>(input.fields());
        for (int position : lists) {
            Field field = input.field(position);
            if (field.type().kind() != Type.Kind.LIST) {
                throw ColumnErrors.wrongType("ungroup needs lists", field, "Make lists of text with split.");
            }
            fields.set(position, new Field(field.name(), field.type().element()));
        }
        Schema output = input.withFields(fields);
        return ScanStage.of(
                output,
                wanted -> ColumnNames.union(wanted, lists),
                (scan, request) -> MorselScan.append(
                        scan, new UngroupOperator(input, output, lists, keepsEmpty, request), request.run()));
    }

    private static int[] allLists(Schema input) {
        int[] lists = IntStream.range(0, input.size())
                .filter(position -> input.field(position).type().kind() == Type.Kind.LIST)
                .toArray();
        if (lists.length == 0) {
            throw new PlanException("ungroup needs a column of lists, and there is none. Make one with by or split.");
        }
        return lists;
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public String describe() {
        return ("ungroup " + String.join(", ", columns)).strip() + (keepsEmpty ? ", keeping empty lists" : "");
    }
}
