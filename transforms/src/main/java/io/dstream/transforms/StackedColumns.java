package io.dstream.transforms;

import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.TypeException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a stack of tables, in order of first appearance, and where each table has them. */
final class StackedColumns {
    private static final List<Type> NARROW_INTEGERS =
            List.of(Type.INT8, Type.UINT8, Type.INT16, Type.UINT16, Type.INT32, Type.UINT32);

    /** An integer type holds all of another if it holds those of these limits that the other does. */
    private static final List<Long> LIMITS = List.of(-1L, 1L << 7, 1L << 8, 1L << 15, 1L << 16, 1L << 31, 1L << 32);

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
        if (below.isTextForWantOfValues()) {
            return above;
        }
        if (above.isTextForWantOfValues()) {
            return below.renamed(above.name());
        }
        if (above.equals(below.renamed(above.name()))) {
            return above;
        }
        Type type = commonType(above.type(), below.type());
        if (type == null) {
            throw new TypeException(
                    "Cannot stack the column " + Messages.quote(above.name()) + ": it is "
                            + below.type().withArticle()
                            + " in table " + (origins.size() + 1) + ", and "
                            + above.type().withArticle()
                            + " before that. Convert one first.",
                    above.remark().isEmpty() ? below : above);
        }
        return new Field(above.name(), type);
    }

    private static @Nullable Type commonType(Type one, Type other) {
        if (one.isInteger() && other.isInteger()) {
            return commonInteger(one, other);
        }
        if (one.isNumber() && other.isNumber()) {
            return Type.FLOAT64;
        }
        Type first = one.equals(Type.DATE) ? Type.TIMESTAMP : one;
        Type second = other.equals(Type.DATE) ? Type.TIMESTAMP : other;
        if (first.hasUnit() && first.kind() == second.kind()) {
            return first.unit() == TickUnit.NANOS ? first : second;
        }
        return null;
    }

    private static Type commonInteger(Type one, Type other) {
        if (one.equals(Type.UINT64) || other.equals(Type.UINT64)) {
            return (one.equals(Type.UINT64) ? other : one).holds(-1) ? Type.INT64 : Type.UINT64;
        }
        return NARROW_INTEGERS.stream()
                .filter(type -> LIMITS.stream()
                        .allMatch(limit -> type.holds(limit) || !(one.holds(limit) || other.holds(limit))))
                .findFirst()
                .orElse(Type.INT64);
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
