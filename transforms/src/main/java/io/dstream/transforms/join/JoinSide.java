package io.dstream.transforms.join;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.step.RowStage;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * One table of a join, with its keys converted to match those of the other.
 *
 * @param schema the columns that come out
 * @param origins the input column behind each of them
 * @param keys the positions of the keys among them
 * @param conversions for each key, what computes it
 */
record JoinSide(Schema schema, List<Integer> origins, List<Integer> keys, List<Supplier<Evaluator>> conversions)
        implements RowStage {
    int[] keyPositions() {
        return keys.stream().mapToInt(Integer::intValue).toArray();
    }

    BitSet withKeys(BitSet columns) {
        BitSet all = (BitSet) columns.clone();
        keys.forEach(all::set);
        return all;
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = new BitSet();
        withKeys(wanted).stream().forEach(position -> needed.set(origins.get(position)));
        return needed;
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        List<Evaluator> evaluators = conversions.stream().map(Supplier::get).toList();
        int[] passed = wanted.stream().toArray();
        return chunk -> {
            Column[] columns = new Column[schema.size()];
            for (int position : passed) {
                columns[position] = chunk.column(origins.get(position));
            }
            for (int key = 0; key < keys.size(); key++) {
                columns[keys.get(key)] = evaluators.get(key).evaluate(chunk);
            }
            return chunk.with(schema, columns);
        };
    }
}
