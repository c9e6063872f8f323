package io.dstream.stats.internal.cox;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.cache.ValueDomain;
import io.dstream.stats.internal.design.KeyColumn;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.BitSet;

/** The columns of a Cox model's cache that follow the time and the event: any start, stratum and cluster. */
public final class CoxColumns {
    static final int ABSENT = -1;

    private static final ValueDomain SPAN =
            ValueDomain.from(Double.MIN_VALUE, "A row must start before its time. Leave such rows out with filter.");

    final int start;
    final int stratum;

    final int cluster;

    /** First the span from start to time, to be checked. Then the number of the row, which ties it to its copy at the start. */
    final int rowNumber;

    final KeyColumn strata;
    private final KeyColumn clusters;
    private final int inputColumns;
    private final CompleteCases complete;

    public CoxColumns(SurvivalOutcome outcome, CoxOptions options, Schema input) {
        inputColumns = input.size();
        complete = outcome.rows(input);
        strata = new KeyColumn("strata", input, options.strata());
        clusters = new KeyColumn("clusters", strata.schema(), ColumnNames.exact(input, options.clusters()));
        String entry = options.start();
        if (entry == null) {
            start = ABSENT;
            rowNumber = ABSENT;
        } else {
            Variable from = outcome.start(entry, input);
            Variable to = SurvivalOutcome.asNumbers(outcome.time(), input);
            start = complete.add(VariableReader.ofNumbers(from, input), ValueDomain.FINITE);
            Expr span = to.value().cast(Type.FLOAT64).minus(from.value().cast(Type.FLOAT64));
            rowNumber =
                    complete.add(VariableReader.ofNumbers(Variable.of(to.label() + " - " + entry, span), input), SPAN);
        }
        stratum = strata.isAbsent() ? ABSENT : complete.add(strata.reader(), ValueDomain.FINITE);
        cluster = clusters.isAbsent() ? rowNumber : complete.add(clusters.reader(), ValueDomain.FINITE);
    }

    /** Returns the variables, to which the covariates are yet to be added. */
    public CompleteCases complete() {
        return complete;
    }

    /** Returns the positions of the input columns that the variables read. */
    public BitSet reads() {
        return ColumnNames.union(
                ColumnNames.union(complete.reads().get(0, inputColumns), strata.positions()), clusters.positions());
    }

    /** Reads the input into a cache. */
    public RowCache cache(Dstream input, Run run) {
        try {
            return complete.cache(clusters.appendTo(strata.appendTo(input, run), run), run);
        } finally {
            strata.finish();
            clusters.finish();
        }
    }
}
