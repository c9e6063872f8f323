package io.dstream.internal.union;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DstreamException;
import io.dstream.Field;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.ValueRange;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.FunctionLane;
import io.dstream.internal.pipeline.Morsel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Puts the rows of one table under the columns and types of a {@link SchemaUnion}. No value changes. */
public final class Alignment extends BaseOperator {
    private final Schema table;
    private final int[] origins;
    private final BitSet wanted;
    private final Misfit misfit;

    /** Words the failure of a value that would change. */
    public interface Misfit {
        /** Takes the column of the union, the value alone in its own type, and its row among those of the scan, from 0. */
        DstreamException of(Field column, Column value, long row);
    }

    /** Takes the schema of the result, which is the union's, perhaps with the table's segments. */
    public Alignment(SchemaUnion union, Schema table, Schema result, BitSet wanted, Misfit misfit) {
        super(result, 0);
        this.table = table;
        this.origins = union.origins(table);
        this.wanted = wanted.get(0, origins.length);
        this.misfit = misfit;
    }

    /** Returns the positions in the table of the columns that are wanted. */
    public BitSet needs() {
        BitSet needed = new BitSet();
        wanted.stream()
                .map(position -> origins[position])
                .filter(own -> own >= 0)
                .forEach(needed::set);
        return needed;
    }

    /** Returns the names of the wanted columns that the table lacks. */
    public List<String> missing() {
        return wanted.stream()
                .filter(position -> origins[position] < 0)
                .mapToObj(schema.names()::get)
                .toList();
    }

    /** Returns those ranges of the union's columns that also bound the table's, by its positions. */
    public Map<Integer, ValueRange> ranges(Map<Integer, ValueRange> ofUnion) {
        Map<Integer, ValueRange> ranges = new HashMap<>();
        ofUnion.forEach((position, range) -> {
            int own = position < origins.length ? origins[position] : -1;
            if (own >= 0
                    && haveSameKeys(
                            table.field(own).type(), schema.field(position).type())) {
                ranges.put(own, range);
            }
        });
        return ranges;
    }

    private static boolean haveSameKeys(Type one, Type other) {
        boolean areLongs = isScaledLong(one) && isScaledLong(other) && one.scale() == other.scale();
        return areLongs || one.equals(other) || (one.isFloat() && other.isFloat());
    }

    private static boolean isScaledLong(Type type) {
        return type.isDecimal() ? !type.isHeldAsBytes() : type.isInteger() && !type.equals(Type.UINT64);
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new FunctionLane(new Conversions(morsel));
    }

    private final class Conversions implements UnaryOperator<Chunk> {
        private final Morsel morsel;
        private final int[] positions = wanted.stream().toArray();
        private final Widening widening = new Widening();
        private final List<UnaryOperator<Column>> conversions = new ArrayList<>();

        Conversions(Morsel morsel) {
            this.morsel = morsel;
            for (int position : positions) {
                Type type = schema.field(position).type();
                conversions.add(widening.between(
                        origins[position] < 0
                                ? type
                                : table.field(origins[position]).type(),
                        type));
            }
        }

        @Override
        public Chunk apply(Chunk chunk) {
            int rows = chunk.size();
            Column[] columns = new Column[schema.size()];
            for (int index = 0; index < positions.length; index++) {
                int position = positions[index];
                Column values = origins[position] < 0
                        ? widening.nulls.of(schema.field(position).type(), rows)
                        : chunk.column(origins[position]);
                try {
                    columns[position] = conversions.get(index).apply(values);
                } catch (RowException bad) {
                    int row = (int) bad.row();
                    Column value = values.slice(row, row + 1).copy();
                    morsel.failAt(row, number -> misfit.of(schema.field(position), value, number));
                    return apply(chunk.slice(0, row));
                }
            }
            return chunk.with(schema, columns);
        }
    }
}
