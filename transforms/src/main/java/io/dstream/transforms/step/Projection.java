package io.dstream.transforms.step;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Output columns, each taken from the input or computed by a step. With none computed it is a stage by itself. */
public final class Projection implements RowStage {
    private final Schema schema;

    /** For each output, a position in the input, or the complement of an index among the computed columns. */
    private final int[] origins;

    private Projection(Schema schema, int[] origins) {
        this.schema = schema;
        this.origins = origins;
    }

    /** Passes on the input columns at some positions under a new schema. */
    public static Projection of(Schema schema, int[] positions) {
        return new Projection(schema, positions);
    }

    /** Passes on the input columns at some positions, in their segments. */
    public static Projection keeping(Schema input, int[] positions) {
        return of(
                input.withFields(Arrays.stream(positions).mapToObj(input::field).toList()), positions);
    }

    /** Passes on all columns, and ends the segments. */
    public static Projection unsegmenting(Schema input) {
        return of(Schema.of(input.fields()), IntStream.range(0, input.size()).toArray());
    }

    /** Starts from all the input's columns. */
    public static Builder from(Schema input) {
        return new Builder(input);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    /** Returns the input position of an output column, or the complement of its index among the computed ones. */
    public int origin(int position) {
        return origins[position];
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = new BitSet();
        for (int position = wanted.nextSetBit(0); position >= 0; position = wanted.nextSetBit(position + 1)) {
            if (origins[position] >= 0) {
                needed.set(origins[position]);
            }
        }
        return needed;
    }

    /** Returns the indexes among the computed columns of those that are wanted. */
    public BitSet computedAmong(BitSet wanted) {
        BitSet computed = new BitSet();
        wanted.stream().filter(position -> origins[position] < 0).forEach(position -> computed.set(~origins[position]));
        return computed;
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        return Footprint.ofBuffers(0);
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        return this::apply;
    }

    /** Arranges a chunk and the columns computed from it, which come in the order that the builder was told of them. */
    public Chunk apply(Chunk input, @Nullable Column... computed) {
        Column[] columns = new Column[origins.length];
        for (int position = 0; position < origins.length; position++) {
            int origin = origins[position];
            Column column = origin < 0 ? computed[~origin] : input.has(origin) ? input.column(origin) : null;
            if (column != null) {
                columns[position] = column;
            }
        }
        return input.with(schema, columns);
    }

    /** Adds computed columns to those of an input. */
    public static final class Builder {
        private final Schema input;
        private final List<List<Output>> groups = new ArrayList<>();
        private int computed;

        private Builder(Schema input) {
            this.input = input;
            for (int position = 0; position < input.size(); position++) {
                groups.add(new ArrayList<>(List.of(new Output(input.field(position), position))));
            }
        }

        /** Puts a computed column in the place of an input column. */
        public Builder replace(int position, Field field) {
            groups.get(position).set(0, new Output(field, ~computed++));
            return this;
        }

        /** Puts a computed column after an input column and any that already follow it. */
        public Builder addAfter(int position, Field field) {
            groups.get(position).add(new Output(field, ~computed++));
            return this;
        }

        /** Puts a computed column last. */
        public Builder add(Field field) {
            groups.add(List.of(new Output(field, ~computed++)));
            return this;
        }

        /** Returns the projection. */
        public Projection build() {
            List<Field> fields = new ArrayList<>();
            int[] origins = new int[input.size() + computed];
            for (List<Output> group : groups) {
                for (Output output : group) {
                    origins[fields.size()] = output.origin();
                    fields.add(output.field());
                }
            }
            return new Projection(input.withFields(fields), Arrays.copyOf(origins, fields.size()));
        }

        private record Output(Field field, int origin) {}
    }
}
