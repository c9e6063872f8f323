package io.dstream.stats.internal.fit;

import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.learn.TrainingPart;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a fit learns from: after a split the training part, and otherwise all. */
public record FittedRows(@Nullable TrainingPart part, Schema input) {
    public static FittedRows after(EarlierSteps earlier) {
        return new FittedRows(earlier.trainingPart(), earlier.schema());
    }

    /** Returns all rows if a model or its keys name the column of the parts, since it then compares them. */
    public FittedRows unlessNamedIn(BitSet columns, List<String> keys) {
        BitSet named = ColumnNames.union(columns, ColumnNames.positions(input, keys));
        return named.intersects(with(new BitSet())) ? new FittedRows(null, input) : this;
    }

    /** Returns some columns together with any that tells the rows apart. */
    public BitSet with(BitSet columns) {
        return part == null ? columns : part.with(columns, input);
    }

    public Dstream of(Dstream rows) {
        return part == null ? rows : part.of(rows);
    }
}
