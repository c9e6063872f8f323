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
import io.dstream.stats.internal.design.KeyColumn;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.fit.ElasticNet;
import io.dstream.stats.internal.fit.EmptyCells;
import io.dstream.stats.internal.fit.FittedRows;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.fit.PendingFit;
import io.dstream.stats.internal.fit.RegressionFitter;
import io.dstream.stats.internal.fit.RegressionOptions;
import io.dstream.stats.internal.fit.StudentT;
import io.dstream.stats.internal.fit.TermMoments;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.stats.internal.glm.GlmOptions;
import io.dstream.stats.internal.glm.GlmRows;
import io.dstream.stats.internal.glm.GlmSolver;
import io.dstream.stats.internal.glm.LinkFunctions;
import io.dstream.stats.internal.glm.LogLikelihood;
import io.dstream.stats.internal.glm.Sandwich;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** One fit of a {@link Glm} to an input with known columns. */
final class GlmFitter implements RegressionFitter<GlmFit> {
    private final EarlierSteps earlier;
    private final RegressionOptions options;
    private final GlmOptions model;
    private final Family family;
    private final Link link;
    private final CompleteCases complete;
    private final Variable response;
    private final KeyColumn clusterKeys;
    private final Covariates covariates;
    private final FittedRows training;

    GlmFitter(RegressionOptions options, GlmOptions model, EarlierSteps earlier) {
        Schema schema = earlier.schema();
        this.earlier = earlier;
        this.options = options;
        this.model = model;
        this.family = model.family();
        this.link = model.link();
        this.complete = new CompleteCases();
        this.clusterKeys = new KeyColumn("clusters", schema, model.clusters());
        FittedRows part = FittedRows.after(earlier);
        ModelTerms terms = options.terms(schema, part.with(ColumnNames.setOf(clusterKeys.positions())));
        Variable named = terms.response();
        if (named == null) {
            throw new PlanException("glm needs a response before the tilde, as in y ~ x.");
        }
        this.response = named;
        boolean isText =
                named.isFactor() || named.evaluator(schema).field().type().equals(Type.STRING);
        if (named.isFactor() && !family.takesLevels()) {
            throw new PlanException(
                    "Only a binomial response may have levels. Remove factor from the left of the formula.");
        }
        boolean hasLevels = isText && family.takesLevels();
        complete.add(
                hasLevels ? VariableReader.learning(named, schema) : VariableReader.ofNumbers(named, schema),
                hasLevels ? ValueDomain.FINITE : family.responses());
        if (!clusterKeys.isAbsent()) {
            complete.add(clusterKeys.reader(), ValueDomain.FINITE);
        }
        this.covariates = new Covariates(terms, options, schema, complete);
        this.training = part.unlessNamedIn(variableColumns(), options.keys());
    }

    private GlmFitter(GlmFitter like) {
        this.earlier = like.earlier;
        this.options = like.options;
        this.model = like.model;
        this.family = like.family;
        this.link = like.link;
        this.complete = like.complete.another(earlier.schema());
        this.response = like.response;
        // Each reading numbers the clusters afresh.
        this.clusterKeys = like.clusterKeys;
        this.covariates = new Covariates(like.covariates, complete);
        this.training = like.training;
    }

    @Override
    public GlmFitter another() {
        return new GlmFitter(this);
    }

    @Override
    public BitSet reads() {
        return training.with(variableColumns());
    }

    private BitSet variableColumns() {
        return ColumnNames.union(complete.reads().get(0, earlier.schema().size()), clusterKeys.positions());
    }

    @Override
    public GlmFit fit(Dstream input, Run run) {
        try (PendingFit<GlmFit> fit = begin(input, run)) {
            fit.solve();
            return fit.finish();
        }
    }

    @Override
    public PendingFit<GlmFit> begin(Dstream input, Run run) {
        RowCache cache = cache(training.of(input), run);
        try {
            GlmRows rows = new GlmRows(cache, covariates, responseLevels(run), family, link, Double.POSITIVE_INFINITY);
            requireTrials(rows);
            MemoryBudget budget = MemoryBudget.of(run);
            DesignMatrix design = covariates.design(budget);
            // The passes over several blocks are shared out among the workers already.
            if (cache.blockCount() == 1 && Covariates.matrixBytes(design.size()) <= budget.slot()) {
                return new SmallFit(rows, design, run);
            }
            GlmFit result = new Estimation(rows, design, run).result();
            cache.close();
            return () -> result;
        } catch (RuntimeException | Error failure) {
            cache.close();
            throw failure;
        }
    }

    private final class SmallFit implements PendingFit<GlmFit> {
        private final GlmRows rows;
        private final DesignMatrix design;
        private final Run run;
        private @Nullable Estimation estimation;

        SmallFit(GlmRows rows, DesignMatrix design, Run run) {
            this.rows = rows;
            this.design = design;
            this.run = run;
        }

        @Override
        public void solve() {
            estimation = new Estimation(rows, design, run);
        }

        @Override
        public GlmFit finish() {
            return Objects.requireNonNull(estimation).result();
        }

        @Override
        public void close() {
            rows.cache().close();
        }
    }

    private RowCache cache(Dstream input, Run run) {
        try {
            return complete.cache(clusterKeys.appendTo(input, run), run);
        } finally {
            clusterKeys.finish();
        }
    }

    /** The estimates for the cached rows, and what is reported of them. */
    private final class Estimation {
        private final Run run;
        private final DesignMatrix fullDesign;
        private final EmptyCells cells;
        private final DesignMatrix design;
        private final long freedom;
        private final double totalWeight;
        private final GlmSolver solver;
        private final NewtonSolver.Optimum optimum;
        private final double nullDeviance;

        Estimation(GlmRows rows, DesignMatrix fullDesign, Run run) {
            RowCache cache = rows.cache();
            GlmRows.Means means = rows.means();
            this.run = run;
            this.totalWeight = means.weight() * (double) cache.rows();
            this.fullDesign = fullDesign;
            TermMoments moments =
                    model.isPenalized() ? TermMoments.of(cache, covariates, fullDesign, totalWeight) : null;
            this.cells = moments == null
                    ? EmptyCells.find(cache, covariates, fullDesign)
                    : new EmptyCells(moments.redundant(), List.of());
            this.design = fullDesign.without(cells.dropped());
            this.freedom = cache.rows() - design.size();
            requireEstimable(cache.rows());
            requireVariation(means);
            this.solver = new GlmSolver(rows, means, design);
            this.optimum = moments == null ? solveUnpenalized() : solvePenalized(moments.without(cells.dropped()));
            this.nullDeviance = Math.max(solver.nullDeviance(), 0);
        }

        private void requireEstimable(long rows) {
            if (design.size() == 0) {
                throw new FitException(FitException.Reason.COLLINEAR, "Every term is zero in the rows that are used.");
            }
            if (!model.isPenalized() && freedom < (family.estimatesDispersion() || model.isRobust() ? 1 : 0)) {
                throw new FitException(
                        FitException.Reason.TOO_FEW_ROWS,
                        "Too few rows: " + Messages.count(rows, "complete row") + " cannot give "
                                + Messages.count(design.size(), "estimate") + " and their errors. Use fewer terms.");
            }
        }

        private NewtonSolver.Optimum solveUnpenalized() {
            try {
                return solver.solve();
            } catch (FitException refusal) {
                throw refusal.reason() != FitException.Reason.SEPARATION
                        ? refusal
                        : new FitException(
                                refusal.reason(),
                                Diagnostic.of(
                                        refusal.diagnostic(),
                                        " A penalty such as ",
                                        Remedy.of("ridge").with(0.01),
                                        " gives finite ones."));
            }
        }

        private NewtonSolver.Optimum solvePenalized(TermMoments moments) {
            ElasticNet penalty =
                    new ElasticNet(totalWeight * model.ridge(), totalWeight * model.lasso(), moments.deviations());
            return solver.solve(penalty, moments.means());
        }

        private @Nullable Sandwich sandwich() {
            if (!clusterKeys.isAbsent()) {
                return Sandwich.ofClusters(solver.rows(), design, optimum, run);
            }
            return model.isRobust() ? Sandwich.ofRows(solver.rows(), design, optimum) : null;
        }

        GlmFit result() {
            GlmRows rows = solver.rows();
            Sandwich sandwich = sandwich();
            long clusters = sandwich == null || clusterKeys.isAbsent() ? 0 : sandwich.clusters();
            // Residuals that are only rounding would make a term with no effect look significant.
            boolean isExact =
                    !model.isPenalized() && (family.estimatesDispersion() || sandwich != null) && optimum.isExact();
            double pearson = isExact
                    ? 0
                    : model.isPenalized() || freedom == 0
                            ? Double.NaN
                            : optimum.sums().pearson() / (double) freedom;
            double dispersion = family.estimatesDispersion() ? pearson : 1;
            double deviance = Math.max(optimum.sums().deviance(), 0);
            report(isExact);
            return new GlmFit(
                    family,
                    link,
                    sandwich == null || isExact
                            ? coefficients(optimum.covariance(), isExact ? 0 : dispersion, freedom)
                            : coefficients(sandwich.covariance(), 1, clusters > 0 ? clusters - 1 : freedom),
                    rows.cache().rows(),
                    complete.leftOut(),
                    deviance,
                    nullDeviance,
                    dispersion,
                    pearson,
                    isExact && family.estimatesDispersion()
                            ? Double.NaN
                            : LogLikelihood.of(rows, totalWeight, deviance),
                    family == Family.NEGATIVE_BINOMIAL ? rows.theta() : Double.NaN,
                    clusters,
                    model.isPenalized(),
                    optimum.passes(),
                    new Predictor(
                                    family + " glm " + options.formula(),
                                    design,
                                    optimum.estimates(),
                                    cells.constraints(),
                                    covariates.offset(),
                                    link)
                            .after(earlier, response.value()));
        }

        private List<Coefficient> coefficients(DMatrixRMaj covariance, double dispersion, long degreesOfFreedom) {
            double[] errors = optimum.basis().standardErrors(covariance);
            Arrays.setAll(errors, term -> errors[term] * Math.sqrt(dispersion));
            StudentT distribution = family.estimatesDispersion() && !model.isPenalized()
                    ? new StudentT((double) degreesOfFreedom)
                    : StudentT.NORMAL;
            return Coefficient.of(
                    fullDesign.names(),
                    cells.dropped(),
                    optimum.estimates(),
                    errors,
                    distribution,
                    options.confidence());
        }

        private void report(boolean isExact) {
            BitSet dropped = cells.dropped();
            if (!dropped.isEmpty()) {
                run.notice(
                        !model.isPenalized()
                                ? cells.notice(fullDesign)
                                : "There is no estimate for "
                                        + Messages.list(dropped.stream()
                                                .mapToObj(fullDesign.names()::get)
                                                .toList())
                                        + ", for want of variation. Predictions take such a term as zero, as the penalty would.");
            }
            if (isExact) {
                run.notice("The terms give " + Messages.quote(response.label())
                        + " exactly, so there are no statistics or p-values.");
            }
            if (family == Family.NEGATIVE_BINOMIAL
                    && Double.isInfinite(solver.rows().theta())) {
                run.notice("The counts are not overdispersed, so theta is infinite and the fit is the poisson one.");
            }
        }
    }

    /** A share that counted as one trial would get errors that are far too large. */
    private void requireTrials(GlmRows rows) {
        if (family == Family.BINOMIAL
                && options.weights() == null
                && rows.sum((share, weight) -> share * (1 - share)) > 0) {
            throw new PlanException(Diagnostic.of(
                            Messages.quote(response.label())
                                    + " has shares between 0 and 1, whose errors depend on their numbers of trials. Give those with ",
                            Remedy.of("weights"),
                            " or, if there are none, use the quasibinomial family.")
                    .inColumn(response.label()));
        }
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
}
