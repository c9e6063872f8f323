package io.dstream.transforms.internal.operator.union;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Place;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.TypeException;
import io.dstream.internal.text.Messages;
import io.dstream.internal.union.Alignment;
import io.dstream.internal.union.SchemaUnion;
import io.dstream.transforms.internal.operator.ColumnErrors;
import java.util.BitSet;
import java.util.List;

/** The columns of a stack of tables, and what to tell the user where the tables differ. */
final class StackedColumns {
    private final List<Schema> tables;
    private final SchemaUnion union;

    StackedColumns(List<Schema> tables) {
        this.tables = tables;
        this.union = new SchemaUnion(tables);
        if (!union.conflicts().isEmpty()) {
            throw refusal(union.conflicts().get(0));
        }
    }

    private static TypeException refusal(SchemaUnion.Conflict conflict) {
        Field above = conflict.earlier();
        Field below = conflict.own();
        return new TypeException(
                "Cannot stack the column " + Messages.quote(above.name()) + ": it is "
                        + below.type().withArticle()
                        + " in table " + (conflict.table() + 1) + ", and "
                        + above.type().withArticle()
                        + " before that. Convert one first.",
                above.remark().isEmpty() ? below : above);
    }

    Schema schema() {
        return union.schema();
    }

    /** Returns what makes the wanted columns of the stack out of one table. */
    Alignment align(int table, BitSet wanted) {
        return new Alignment(
                union, tables.get(table), schema(), wanted, (field, value, row) -> misfit(table, field, value, row));
    }

    private static TypeException misfit(int table, Field field, Column value, long row) {
        return new TypeException(ColumnErrors.naming(
                        "Cannot stack the column ",
                        field.name(),
                        ": " + value.text(0)
                                + ", in row " + (row + 1) + " of table " + (table + 1) + ", is "
                                + value.type().withArticle()
                                + " that would change as " + field.type().withArticle()
                                + ". Convert the tables to one type first.")
                .about(value.text(0))
                .at(Place.row("table " + (table + 1), row + 1)));
    }

    /** Tells the user which of the columns that are read some table lacks. */
    void noteMissing(Request request) {
        for (int table = 0; table < tables.size(); table++) {
            List<String> missing = align(table, request.columns()).missing();
            if (!missing.isEmpty()) {
                request.run()
                        .notice("Table " + (table + 1) + " of the stack lacks " + Messages.list(missing)
                                + ", so its rows are null there.");
            }
        }
    }
}
