package io.dstream.transforms.compare;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.transforms.internal.operator.compare.ComparisonPass;
import io.dstream.transforms.internal.operator.compare.DifferenceRows;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.read.ComparedTable;
import io.dstream.transforms.internal.operator.compare.read.ComparisonOptions;
import io.dstream.transforms.internal.operator.compare.read.SideScan;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Every difference between two tables, as a table in the order of the keys.
 *
 * <p>Its columns are the keys, any carried columns, and the text columns {@code change} (see {@link Change}),
 * {@code column}, {@code left} and {@code right}. It has a row for each changed cell and for each row on one side only.
 * By position the key is {@code row}, from 1, which is the left's unless only the right has the row; in any order, every
 * compared column is one. Last come, with null keys, the columns on one side only and those that strict types refuse.
 */
public final class Differences implements Source {
    private final ComparedTable left;
    private final ComparedTable right;
    private final ComparisonOptions options;
    private final @Nullable Consumer<EqualReport> atEnd;

    private Differences(
            ComparedTable left, ComparedTable right, ComparisonOptions options, @Nullable Consumer<EqualReport> atEnd) {
        this.left = left;
        this.right = right;
        this.options = options;
        this.atEnd = atEnd;
    }

    /** Returns the differences, which are worked out each time that they are read, with the left table's settings. */
    public static Differences of(Source left, Source right, EqualOptions options) {
        return new Differences(new ComparedTable(left), new ComparedTable(right), options.values, null);
    }

    /** Returns these differences with a listener that gets the report whenever they have been read to their end. */
    Differences reportingTo(Consumer<EqualReport> listener) {
        return new Differences(left, right, options, listener);
    }

    @Override
    public Schema schema() {
        return Driver.trueSchema(this);
    }

    @Override
    public Schema draftSchema(Run run) {
        return new DifferenceRows(columns(run), options).schema;
    }

    @Override
    public Settings settings() {
        return left.settings();
    }

    @Override
    public boolean runsUserCode(Run run) {
        left.announce(run);
        right.announce(run);
        return left.runsUserCode(run) || right.runsUserCode(run);
    }

    @Override
    public Dstream scan(Request request) {
        Run run = request.run();
        ComparedColumns columns = columns(run);
        SideScan leftTable = new SideScan(Side.LEFT, columns, run);
        try {
            return new DifferenceScan(
                    columns,
                    new DifferenceRows(columns, options),
                    leftTable,
                    new SideScan(Side.RIGHT, columns, run),
                    run);
        } catch (RuntimeException failure) {
            leftTable.close();
            throw failure;
        }
    }

    private ComparedColumns columns(Run run) {
        return new ComparedColumns(left, right, options, run);
    }

    @Override
    public String toString() {
        return "the differences between two tables";
    }

    private final class DifferenceScan extends BaseDstream {
        private final ComparedColumns columns;
        private final DifferenceRows rows;
        private final SideScan leftTable;
        private final SideScan rightTable;
        private final Run run;
        private ComparisonPass comparison;
        private boolean ended;

        DifferenceScan(ComparedColumns columns, DifferenceRows rows, SideScan leftTable, SideScan rightTable, Run run) {
            super(rows.schema);
            this.columns = columns;
            this.rows = rows;
            this.leftTable = leftTable;
            this.rightTable = rightTable;
            this.run = run;
            this.comparison = new ComparisonPass(columns, leftTable, rightTable, options, run);
        }

        @Override
        protected @Nullable Chunk produce() {
            if (ended) {
                return null;
            }
            if (rows.isAmidPairs() || comparison.next()) {
                return rows.next(comparison);
            }
            ended = true;
            Consumer<EqualReport> listener = atEnd;
            if (listener != null) {
                EqualReport report = comparison.report();
                run.whenConfirmed(() -> listener.accept(report));
            }
            return rows.ofColumns(columns.differences.entries);
        }

        @Override
        protected void rewind() {
            comparison.close();
            leftTable.rows.reset();
            rightTable.rows.reset();
            comparison = new ComparisonPass(columns, leftTable, rightTable, options, run);
            rows.forget();
            ended = false;
        }

        @Override
        protected void release() {
            try (leftTable;
                    rightTable) {
                comparison.close();
            }
        }
    }
}
