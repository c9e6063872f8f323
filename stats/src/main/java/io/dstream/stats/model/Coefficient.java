package io.dstream.stats.model;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.stats.formula.Design;
import io.dstream.stats.internal.fit.NewtonSolver;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/**
 * The estimate for one term.
 *
 * @param term the name of its column in the design
 * @param estimate the estimate
 * @param stdError its standard error
 * @param statistic their ratio: t where a dispersion is estimated, and otherwise z; NaN if the fit is exact
 * @param pValue the two-sided p-value of the statistic, or NaN with it
 */
public record Coefficient(String term, double estimate, double stdError, double statistic, double pValue) {
    /** Takes the degrees of freedom of the t distribution, which are infinite for the normal one. */
    static List<Coefficient> of(Design design, NewtonSolver.Optimum optimum, double dispersion, double freedom) {
        List<String> terms = design.names();
        double[] estimates = optimum.estimates();
        double[] errors = optimum.basis().standardErrors(optimum.covariance());
        List<Coefficient> coefficients = new ArrayList<>();
        for (int index = 0; index < estimates.length; index++) {
            double error = errors[index] * Math.sqrt(dispersion);
            double statistic = dispersion == 0 ? Double.NaN : estimates[index] / error;
            coefficients.add(
                    new Coefficient(terms.get(index), estimates[index], error, statistic, pValue(statistic, freedom)));
        }
        return List.copyOf(coefficients);
    }

    private static double pValue(double statistic, double freedom) {
        if (Double.isNaN(statistic)) {
            return Double.NaN;
        }
        if (Double.isInfinite(freedom)) {
            return Erfc.value(Math.abs(statistic) / Math.sqrt(2));
        }
        double square = statistic * statistic;
        // Of the two equal forms, this takes the one whose argument is not rounded toward 1.
        return square < freedom
                ? RegularizedBeta.complement(square / (freedom + square), 0.5, freedom / 2)
                : RegularizedBeta.value(freedom / (freedom + square), freedom / 2, 0.5);
    }

    static Coefficient find(List<Coefficient> coefficients, String term) {
        List<String> terms = coefficients.stream().map(Coefficient::term).toList();
        if (!terms.contains(term)) {
            throw new PlanException(Messages.unknown("term", term, terms));
        }
        return coefficients.get(terms.indexOf(term));
    }
}
