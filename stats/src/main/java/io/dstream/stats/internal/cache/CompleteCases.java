package io.dstream.stats.internal.cache;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.design.LevelReader;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.model.FitException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first pass of a fit: it computes the variables, checks them, and keeps the rows in which none is missing. */
public final class CompleteCases {
    private final List<VariableReader> readers = new ArrayList<>();
    private final List<ValueDomain> allowed = new ArrayList<>();
    private final List<BitSet> levelsUsed = new ArrayList<>();
    private final BitSet withMissing = new BitSet();
    private int weights = -1;
    private long seen;
    private long kept;
    private long leftOut;

    /** Adds a variable, and returns its column in the cache. */
    public int add(VariableReader reader, ValueDomain values) {
        readers.add(reader);
        allowed.add(values);
        levelsUsed.add(new BitSet());
        return readers.size() - 1;
    }

    /** Adds the weights. A row whose weight is zero is not kept, but neither is it counted as left out. */
    public int addWeights(VariableReader reader) {
        weights = add(reader, ValueDomain.WEIGHT);
        return weights;
    }

    /** Returns the same variables of a table with no rows read yet. It shares the readers of numbers, which learn nothing. */
    public CompleteCases another(Schema schema) {
        CompleteCases other = new CompleteCases();
        for (int column = 0; column < size(); column++) {
            VariableReader reader = readers.get(column);
            other.add(
                    reader instanceof LevelReader ? VariableReader.learning(reader.variable(), schema) : reader,
                    allowed.get(column));
        }
        other.weights = weights;
        return other;
    }

    public int size() {
        return readers.size();
    }

    /** Returns the positions of the input columns that the variables read. */
    public BitSet reads() {
        BitSet all = new BitSet();
        readers.forEach(reader -> all.or(reader.reads()));
        return all;
    }

    public long kept() {
        return kept;
    }

    public long leftOut() {
        return leftOut;
    }

    /** Returns the levels of a column in the rows that were cached, or null if it holds numbers. */
    public @Nullable CachedLevels levels(int column) {
        if (!(readers.get(column) instanceof LevelReader reader)) {
            return null;
        }
        int[] order = reader.inOrder(levelsUsed.get(column));
        return new CachedLevels(column, order, reader.texts(order));
    }

    /** Selects the rows of the next chunk that are kept, and returns the values of the variables in all of its rows. */
    public double[][] select(Chunk chunk, Selection rows) {
        rows.selectAll(chunk.size());
        double[][] values;
        try {
            values = VariableReader.readAll(readers, chunk);
            for (int column = 0; column < values.length; column++) {
                removeMissing(column, values[column], chunk.size(), rows);
            }
        } catch (RowException bad) {
            throw bad.at(seen + bad.row());
        }
        leftOut += chunk.size() - rows.size();
        if (weights >= 0) {
            double[] weight = values[weights];
            rows.keepIf(row -> weight[row] != 0);
        }
        seen += chunk.size();
        kept += rows.size();
        return values;
    }

    /** Reads the input into a cache, and returns it finished and not empty. */
    public RowCache cache(Dstream input, Run run) {
        RowCache cache = new RowCache(size(), run);
        try {
            Selection rows = new Selection();
            while (input.next()) {
                double[][] values = select(input.chunk(), rows);
                for (int column = 0; column < values.length; column++) {
                    keep(column, values[column], rows, input.chunk().size());
                }
                cache.append(values, rows.size());
            }
            cache.finish();
            // It is free now, and spares all later passes if the types were others.
            run.confirmGuesses();
            reportLeftOut(run);
            if (kept == 0) {
                String problem = leftOut < seen
                        ? "There are no rows to fit: " + Messages.quote(label(weights))
                                + " gives every complete one a weight of zero."
                        : "There are no complete rows to fit, of " + seen + " in all.";
                throw new FitException(FitException.Reason.TOO_FEW_ROWS, problem);
            }
            return cache;
        } catch (RuntimeException | Error failure) {
            cache.close();
            throw failure;
        }
    }

    public void reportLeftOut(Run run) {
        if (leftOut > 0) {
            List<String> labels = withMissing.stream().mapToObj(this::label).toList();
            run.notice("The fit leaves out " + Messages.count(leftOut, "row") + " with a missing value in "
                    + Messages.list(labels) + ".");
        }
    }

    private String label(int column) {
        return readers.get(column).variable().label();
    }

    private void removeMissing(int column, double[] values, int size, Selection rows) {
        if (allowed.get(column).findsMissing(values, size, label(column))) {
            withMissing.set(column);
            rows.keepIf(row -> !Double.isNaN(values[row]));
        }
    }

    /** Moves the selected values to the front, and notes their levels. */
    private void keep(int column, double[] values, Selection rows, int size) {
        if (rows.size() < size) {
            for (int index = 0; index < rows.size(); index++) {
                values[index] = values[rows.get(index)];
            }
        }
        if (readers.get(column) instanceof LevelReader) {
            BitSet used = levelsUsed.get(column);
            for (int index = 0; index < rows.size(); index++) {
                used.set((int) values[index]);
            }
        }
    }
}
