package io.dstream.stats.model;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.cache.CachedLevels;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.cache.ValueDomain;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.fit.RegressionOptions;
import io.dstream.stats.internal.fit.StudentT;
import io.dstream.stats.internal.formula.Formula;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.stats.internal.glm.GlmLikelihood;
import io.dstream.stats.internal.glm.GlmRows;
import io.dstream.stats.internal.glm.LinkFunctions;
import io.dstream.stats.internal.linalg.Basis;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One fit of a {@link Glm} to an input with known columns. */
final class GlmFitter implements Fitter<GlmFit> {
    // A fit to a sample of blocks costs a fraction of a pass, and leaves Newton's method about three whole ones.
    private static final int MIN_SAMPLE_ROWS = 1 << 15;
    private static final int MIN_STRIDE = 4;
    private static final int MAX_STRIDE = 32;

    private final Formula formula;
    private final double confidence;
    private final Family family;
    private final Link link;
    private final CompleteCases complete = new CompleteCases();
    private final Variable response;
    private final Covariates covariates;

    GlmFitter(RegressionOptions options, Family family, Link link, Schema schema) {
        this.formula = options.formula();
        this.confidence = options.confidence();
        this.family = family;
        this.link = link;
        ModelTerms terms = options.terms(schema, new BitSet());
        Variable named = terms.response();
        if (named == null) {
            throw new PlanException("glm needs a response before the tilde, as in y ~ x.");
        }
        this.response = named;
        boolean isText =
                named.isFactor() || named.evaluator(schema).field().type().equals(Type.STRING);
        if (named.isFactor() && family != Family.BINOMIAL) {
            throw new PlanException(
                    "Only a binomial response may have levels. Remove factor from the left of the formula.");
        }
        boolean hasLevels = isText && family == Family.BINOMIAL;
        complete.add(
                hasLevels ? VariableReader.learning(named, schema) : VariableReader.ofNumbers(named, schema),
                hasLevels ? ValueDomain.FINITE : family.responses());
        this.covariates = new Covariates(terms, options, schema, complete);
    }

    @Override
    public BitSet reads() {
        return complete.reads();
    }

    @Override
    public GlmFit fit(Dstream input, Run run) {
        try (RowCache cache = complete.cache(input, run)) {
            GlmRows rows = new GlmRows(cache, covariates, responseLevels(run), family, link);
            DesignMatrix design = covariates.design(MemoryBudget.of(run));
            long freedom = cache.rows() - design.size();
            if (freedom < (family.estimatesDispersion() ? 1 : 0)) {
                throw new FitException(
                        FitException.Reason.TOO_FEW_ROWS,
                        "Too few rows: " + Messages.count(cache.rows(), "complete row") + " cannot give "
                                + Messages.count(design.size(), "estimate") + " and their errors. Use fewer terms.");
            }
            GlmRows.Means means = rows.means();
            requireVariation(means);
            NewtonSolver.Optimum optimum = maximize(rows, means, design);
            double dispersion = family.estimatesDispersion() ? dispersion(optimum, freedom, run) : 1;

            return new GlmFit(
                    family,
                    link,
                    Coefficient.of(
                            design.names(),
                            optimum.estimates(),
                            Arrays.stream(optimum.basis().standardErrors(optimum.covariance()))
                                    .map(error -> error * Math.sqrt(dispersion))
                                    .toArray(),
                            family.estimatesDispersion() ? new StudentT((double) freedom) : StudentT.NORMAL,
                            confidence),
                    cache.rows(),
                    complete.leftOut(),
                    Math.max(optimum.sums().deviance(), 0),
                    Math.max(nullDeviance(rows, means, design.hasIntercept()), 0),
                    dispersion,
                    optimum.passes(),
                    new Predictor(family + " glm " + formula, design, optimum.estimates(), covariates.offset(), link));
        }
    }

    /** Residuals that are only rounding would make a term with no effect look significant. */
    private double dispersion(NewtonSolver.Optimum optimum, long freedom, Run run) {
        if (optimum.isExact()) {
            run.notice("The terms give " + Messages.quote(response.label())
                    + " exactly, so there are no statistics or p-values.");
            return 0;
        }
        return optimum.sums().pearson() / (double) freedom;
    }

    private @Nullable CachedLevels responseLevels(Run run) {
        CachedLevels levels = complete.levels(0);
        if (levels == null) {
            return null;
        }
        String name = Messages.quote(response.label());
        List<String> texts = levels.texts();
        if (texts.size() != 2) {
            throw new DataException(Diagnostic.of(
                            "A binomial response needs two levels, but " + name + " has " + texts.size() + ": "
                                    + Messages.list(texts)
                                    + ". Name a missing value with ",
                            Remedy.of("null", "nullText()"),
                            ", or write a condition such as I(y = 'yes').")
                    .inColumn(response.label()));
        }
        run.notice("The fit is of the chance that " + name + " is " + Messages.quote(texts.get(1)) + " rather than "
                + Messages.quote(texts.get(0)) + ".");
        return levels;
    }

    private void requireVariation(GlmRows.Means means) {
        if (Double.isInfinite(LinkFunctions.predictor(link, means.response())) && Double.isFinite(means.response())) {
            throw new FitException(
                    FitException.Reason.SEPARATION,
                    "Separation: " + Messages.quote(response.label()) + " is " + Math.round(means.response())
                            + " in every row that is used, so there is no finite estimate.");
        }
    }

    private NewtonSolver.Optimum maximize(GlmRows rows, GlmRows.Means means, DesignMatrix design) {
        int stride = (int) Math.min(rows.cache().rows() / MIN_SAMPLE_ROWS, MAX_STRIDE);
        if (stride >= MIN_STRIDE && family != Family.GAUSSIAN) {
            try {
                NewtonSolver.Optimum sample = maximizeAfresh(rows, means, design, stride);
                return new NewtonSolver(
                                new GlmLikelihood(rows, means, design, 1), sample.basis(), sample.coefficients())
                        .solve();
            } catch (FitException ofSample) {
                // A sample may lack a rare level, or lead where other rows are undefined. Only all rows can tell.
            }
        }
        return maximizeAfresh(rows, means, design, 1);
    }

    private NewtonSolver.Optimum maximizeAfresh(GlmRows rows, GlmRows.Means means, DesignMatrix design, int stride) {
        GlmLikelihood likelihood = new GlmLikelihood(rows, means, design, stride);
        double[] constant = new double[design.size()];
        constant[0] = design.hasIntercept() ? LinkFunctions.predictor(link, means.response()) : 0;
        return new NewtonSolver(likelihood, Basis.identity(design.size()), constant)
                .startedBy(likelihood.nearResponses())
                .solve();
    }

    /** Returns the deviance with only the offset and any intercept. */
    private double nullDeviance(GlmRows rows, GlmRows.Means means, boolean hasIntercept) {
        if (hasIntercept && covariates.offset() != null) {
            return maximize(rows, means, DesignMatrix.INTERCEPT).sums().deviance();
        }
        double[] constant = {hasIntercept ? LinkFunctions.predictor(link, means.response()) : 0};
        return new GlmLikelihood(rows, means, DesignMatrix.INTERCEPT, 1)
                .at(Basis.identity(1), constant)
                .deviance();
    }
}
