package io.dstream.stats.internal.reduce;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.expr.Expr;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.cache.ValueDomain;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.internal.replay.Scores;
import io.dstream.stats.model.DirectionsFit;
import io.dstream.stats.model.FitException;
import java.util.BitSet;
import java.util.List;

/** One fit of a {@link SupervisedAnalysis} to an input with known columns. */
final class SupervisedFitter implements Fitter<DirectionsFit> {
    private final SupervisedAnalysis analysis;
    private final EarlierSteps earlier;
    private final List<String> names;
    private final CompleteCases complete = new CompleteCases();

    SupervisedFitter(SupervisedAnalysis analysis, EarlierSteps earlier) {
        this.analysis = analysis;
        this.earlier = earlier;
        this.names = analysis.names(earlier.schema());
        Variable response =
                new Variable(analysis.response(), Expr.col(analysis.response()), analysis.needsLevels(), null);
        complete.add(VariableReader.learning(response, earlier.schema()), ValueDomain.FINITE);
        VariableReader.ofColumns(names, earlier.schema()).forEach(reader -> complete.add(reader, ValueDomain.FINITE));
    }

    @Override
    public BitSet reads() {
        return complete.reads();
    }

    @Override
    public DirectionsFit fit(Dstream input, Run run) {
        Covariates.requireRoom(names.size(), MemoryBudget.of(run));
        SupervisedAnalysis.Found found;
        try (RowCache cache = complete.cache(input, run)) {
            if (cache.rows() <= names.size()) {
                throw new FitException(
                        FitException.Reason.TOO_FEW_ROWS,
                        "Too few rows: there must be more complete ones than the "
                                + Messages.count(names.size(), "column") + ".");
            }
            found = analysis.find(cache, complete.levels(0), names, run);
        }
        BitSet columns = new BitSet();
        names.forEach(name -> columns.set(earlier.schema().position(name)));
        List<Scores.Score> scores = found.directions().stream()
                .map(direction -> new Scores.Score(direction.name(), direction.loadings()))
                .toList();
        return new DirectionsFit(
                names,
                found.directions(),
                complete.kept(),
                complete.leftOut(),
                new Scores(earlier.preparationOf(columns), names, found.means(), scores));
    }
}
