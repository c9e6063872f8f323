package io.dstream.transforms.internal.operator.join;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.CommonColumn;
import io.dstream.transforms.internal.operator.ExpressionStage;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One table of a join, with its keys converted to match those of the other.
 *
 * @param input its own columns
 * @param inputKeys the positions of the keys among those
 * @param stage what converts it
 * @param keys the positions of the keys after that
 */
@SuppressWarnings("ArrayRecordComponent") // Sides are never compared.
record JoinSide(Schema input, int[] inputKeys, ScanStage stage, int[] keys) {
    /** Where right rows come out alone, their keys go in the left columns, which must then hold those of both sides. */
    static JoinSide left(Schema input, int[] keys, List<Field> rightKeys, JoinType joinType) {
        List<Assignment> columns = ExpressionStage.passing(input.names());
        List<Field> shared = new ArrayList<>(input.fields());
        for (int index = 0; index < keys.length && joinType.keepsUnmatchedRight(); index++) {
            int position = keys[index];
            Field key = input.field(position);
            shared.set(position, JoinColumns.shared("join", shared.get(position), rightKeys.get(index)));
            columns.set(
                    position,
                    new Assignment(
                            key.name(),
                            CommonColumn.convert(key, shared.get(position).type())));
        }
        return new JoinSide(input, keys, new ExpressionStage(input, columns), keys);
    }

    /** Puts the keys first, and then the other columns if they are of use. */
    static JoinSide right(Schema table, int[] keys, JoinSide left, JoinType joinType, boolean passesOthers) {
        List<Assignment> columns = new ArrayList<>();
        BitSet areKeys = new BitSet();
        for (int index = 0; index < keys.length; index++) {
            Field leftKey = left.schema().field(left.keys[index]);
            Field key = table.field(keys[index]);
            columns.add(new Assignment(
                    areKeys.get(keys[index]) ? ColumnNames.unused(table, "(key " + index + ")") : key.name(),
                    joinType.keepsUnmatchedRight()
                            ? CommonColumn.convert(key, leftKey.type())
                            : JoinColumns.matching("join", leftKey, key)));
            areKeys.set(keys[index]);
        }
        if (passesOthers) {
            columns.addAll(ExpressionStage.passing(IntStream.range(0, table.size())
                    .filter(position -> !areKeys.get(position))
                    .mapToObj(table.names()::get)
                    .toList()));
        }
        ScanStage stage = Projection.unsegmenting(table).then(flat -> new ExpressionStage(flat, columns));
        return new JoinSide(table, keys, stage, IntStream.range(0, keys.length).toArray());
    }

    Schema schema() {
        return stage.schema();
    }

    Type inputKeyType(int key) {
        return input.field(inputKeys[key]).type();
    }

    BitSet withKeys(BitSet columns) {
        return ColumnNames.union(columns, keys);
    }

    /** Returns the input columns that are read for some columns and the keys. */
    BitSet needs(BitSet wanted) {
        return ColumnNames.union(stage.needs(withKeys(wanted)), inputKeys);
    }

    /** Makes its input fail where a key repeats. It looks before converting, which makes null of keys that cannot match. */
    Dstream withUniqueKeys(Dstream rows, String side, BitSet wanted, Run run) {
        return UniqueKeyOperator.check(rows, side, inputKeys, needs(wanted), run);
    }
}
