package io.dstream.stats.internal.design;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.expr.Expr;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.transforms.eval.Evaluator;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Gives the values of a variable as doubles: numbers as they are, levels by their number, and NaN where one is missing. */
public abstract sealed class VariableReader permits NumericVariableReader, LevelReader {
    final Variable variable;
    final Evaluator evaluator;
    private double[] values = {};

    VariableReader(Variable variable, Evaluator evaluator) {
        this.variable = variable;
        this.evaluator = evaluator;
    }

    /** Returns a reader of a variable that must be a number or a bool. */
    public static VariableReader ofNumbers(Variable variable, Schema schema) {
        return new NumericVariableReader(variable, schema);
    }

    /** Returns a reader that, if the variable has levels, numbers them as they come. */
    public static VariableReader learning(Variable variable, Schema schema) {
        return variable.hasLevels(schema)
                ? new LevelReader(variable, schema, null, false)
                : ofNumbers(variable, schema);
    }

    /** Returns what each of some readers {@link #read}s. */
    public static double[][] readAll(List<VariableReader> readers, Chunk chunk) {
        double[][] all = new double[readers.size()][];
        Arrays.setAll(all, index -> readers.get(index).read(chunk));
        return all;
    }

    /** Returns a reader for each of some columns of numbers. */
    public static List<VariableReader> ofColumns(List<String> names, Schema schema) {
        return names.stream()
                .map(name -> ofNumbers(Variable.of(name, Expr.col(name)), schema))
                .toList();
    }

    /** Returns the variable. */
    public final Variable variable() {
        return variable;
    }

    /** Returns the positions of the columns that it reads. */
    public final BitSet reads() {
        return evaluator.reads();
    }

    /**
     * Returns an array that starts with the values for a chunk, valid until the next call. It reports a bad row by a
     * {@code RowException} that counts from the start of the chunk.
     */
    final double[] read(Chunk chunk) {
        if (values.length < chunk.size()) {
            values = new double[chunk.size() + (chunk.size() >> 3)];
        }
        Column column = evaluator.evaluate(chunk);
        convert(column, values);
        if (column.mayHaveNulls()) {
            for (int row = 0; row < chunk.size(); row++) {
                values[row] = column.isNull(row) ? Double.NaN : values[row];
            }
        }
        return values;
    }

    /** Fills in the rows that are not null. */
    abstract void convert(Column column, double[] out);
}
