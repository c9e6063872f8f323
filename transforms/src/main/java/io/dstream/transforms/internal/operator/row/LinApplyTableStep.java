package io.dstream.transforms.internal.operator.row;

import io.dstream.Chunk;
import io.dstream.DataFrame;
import io.dstream.DoubleColumn;
import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.stream.IntStream;

/** Adds weighted sums whose weights are in a table, which is read when planning since it names the new columns. */
public record LinApplyTableStep(OtherTable weights) implements Step {
    @Override
    public Stage plan(Schema input) {
        DataFrame table = weights.source().memCopy();
        Schema schema = table.schema();
        int firstWeight = startsWithNames(schema, input) ? 1 : 0;
        double[][] rows = new double[Math.toIntExact(table.numObs())][schema.size() - firstWeight];
        if (rows.length == 0) {
            throw new PlanException("The table of weights has no rows. It needs one for each new column.");
        }
        ColumnNames.requireNumbers(
                "The table of weights",
                schema,
                IntStream.range(firstWeight, schema.size()).toArray());
        Chunk cells = table.rows(0, rows.length);
        for (int position = firstWeight; position < schema.size(); position++) {
            DoubleColumn column = cells.column(position).asDoubles();
            for (int row = 0; row < rows.length; row++) {
                rows[row][position - firstWeight] = column.get(row);
            }
        }
        List<String> names = IntStream.range(0, rows.length)
                .mapToObj(row -> firstWeight == 0 ? "linear_" + (row + 1) : nameIn(cells, row))
                .toList();
        return LinApplyStep.of(names, schema.names().subList(firstWeight, schema.size()), rows)
                .plan(input);
    }

    /** Weights that a slip has turned into text must not pass for names. */
    private static boolean startsWithNames(Schema table, Schema input) {
        if (table.size() == 0 || !table.field(0).type().equals(Type.STRING)) {
            return false;
        }
        int position = input.find(table.field(0).name());
        return position < 0 || !input.field(position).type().isNumber();
    }

    private static String nameIn(Chunk cells, int row) {
        String name = cells.column(0).asStrings().get(row);
        if (name == null || name.isEmpty()) {
            throw new PlanException(
                    Diagnostic.of("Row " + (row + 1) + " of the table of weights has no name for its new column.")
                            .at(Place.row("the table of weights", row + 1)));
        }
        return name;
    }

    @Override
    public String describe() {
        return "lin-apply with the weights in " + weights.describe();
    }
}
