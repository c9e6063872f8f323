package io.dstream.transforms.internal.operator.row;

import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Drops the rows in which any of the given columns, or any column if none is given, is null or NaN. */
public record DropNAStep(List<String> columns) implements Step {
    @Override
    public Stage plan(Schema input) {
        BitSet tested = columns.isEmpty()
                ? Request.allColumns(input)
                : ColumnNames.setOf(ColumnNames.positions(input, columns));
        int[] positions = tested.stream().toArray();
        return new FilterStage(
                input,
                tested,
                () -> (chunk, rows) -> {
                    for (int position : positions) {
                        rows.removeMissing(chunk.column(position));
                    }
                },
                Optional.of(Map.of()));
    }

    @Override
    public String describe() {
        return ("drop-na " + String.join(", ", columns)).strip();
    }
}
