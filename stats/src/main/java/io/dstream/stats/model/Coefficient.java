package io.dstream.stats.model;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.stats.formula.Design;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.fit.StudentT;
import java.util.ArrayList;
import java.util.List;

/**
 * The estimate for one term.
 *
 * @param term the name of its column in the design
 * @param estimate the estimate, or NaN if no rows determine it
 * @param stdError its standard error, or NaN under a penalty
 * @param statistic their ratio: t where a dispersion is estimated, and otherwise z; NaN if the fit is exact
 * @param pValue the two-sided p-value of the statistic, or NaN with it
 * @param confLow the lower end of Wald's confidence interval
 * @param confHigh its upper end
 */
public record Coefficient(
        String term,
        double estimate,
        double stdError,
        double statistic,
        double pValue,
        double confLow,
        double confHigh) {
    /** Returns the coefficients of a maximum whose errors need no dispersion. */
    static List<Coefficient> of(Design design, NewtonSolver.Optimum optimum, double confidence) {
        double[] errors = optimum.basis().standardErrors(optimum.covariance());
        return of(design.names(), optimum.estimates(), errors, StudentT.NORMAL, confidence);
    }

    static List<Coefficient> of(
            List<String> terms, double[] estimates, double[] errors, StudentT distribution, double confidence) {
        double critical = distribution.criticalValue(confidence);
        List<Coefficient> coefficients = new ArrayList<>();
        for (int index = 0; index < estimates.length; index++) {
            double estimate = estimates[index];
            double error = errors[index];
            double statistic = error == 0 ? Double.NaN : estimate / error;
            coefficients.add(new Coefficient(
                    terms.get(index),
                    estimate,
                    error,
                    statistic,
                    distribution.pValue(statistic),
                    estimate - critical * error,
                    estimate + critical * error));
        }
        return List.copyOf(coefficients);
    }

    static Coefficient find(List<Coefficient> coefficients, String term) {
        List<String> terms = coefficients.stream().map(Coefficient::term).toList();
        if (!terms.contains(term)) {
            throw new PlanException(Messages.unknown("term", term, terms));
        }
        return coefficients.get(terms.indexOf(term));
    }
}
