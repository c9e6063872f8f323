package io.dstream.transforms.stack;

import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.TypeException;
import io.dstream.transforms.step.SharedColumn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns of a stack of tables, in order of first appearance, and where each table has them. */
final class StackedColumns {
    private final List<Schema> tables;
    private final List<Field> fields = new ArrayList<>();

    /** For each table, its position for each position in the stack that it has. */
    private final List<Map<Integer, Integer>> origins = new ArrayList<>();

    private final Schema schema;

    StackedColumns(List<Schema> tables) {
        this.tables = tables;
        tables.forEach(this::add);
        this.schema = Schema.of(fields);
    }

    private void add(Schema table) {
        Schema earlier = Schema.of(fields);
        Map<Integer, Integer> positions = new HashMap<>();
        for (int own = 0; own < table.size(); own++) {
            Field field = table.field(own);
            int position = earlier.find(field.name());
            if (position >= 0 && table.find(earlier.field(position).name()) == own) {
                fields.set(position, merge(earlier.field(position), field));
            } else {
                position = fields.size();
                fields.add(field);
            }
            positions.put(position, own);
        }
        origins.add(positions);
    }

    private Field merge(Field above, Field below) {
        return SharedColumn.of(above, below)
                .orElseThrow(() -> new TypeException(
                        "Cannot stack the column " + Messages.quote(above.name()) + ": it is "
                                + below.type().withArticle()
                                + " in table " + (origins.size() + 1) + ", and "
                                + above.type().withArticle()
                                + " before that. Convert one first.",
                        above.remark().isEmpty() ? below : above))
                .renamed(above.name());
    }

    Schema schema() {
        return schema;
    }

    /** Returns where a table has a column of the stack, or -1 if it lacks it. */
    int origin(int table, int position) {
        return origins.get(table).getOrDefault(position, -1);
    }

    /** Returns the positions in a table of the wanted columns of the stack. */
    BitSet needs(int table, BitSet wanted) {
        BitSet needed = new BitSet();
        wanted.stream()
                .map(position -> origin(table, position))
                .filter(own -> own >= 0)
                .forEach(needed::set);
        return needed;
    }

    /** Tells the user which of the columns that are read some table lacks. */
    void noteMissing(Request request) {
        for (int index = 0; index < tables.size(); index++) {
            int table = index;
            List<String> missing = request.columns().stream()
                    .filter(position -> origin(table, position) < 0)
                    .mapToObj(schema.names()::get)
                    .toList();
            if (!missing.isEmpty()) {
                request.run()
                        .notice("Table " + (table + 1) + " of the stack lacks " + Messages.list(missing)
                                + ", so its rows are null there.");
            }
        }
    }
}
