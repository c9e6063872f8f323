package io.dstream.stats.model;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.fit.StudentT;
import java.util.ArrayList;
import java.util.BitSet;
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
    /** Takes the estimates and errors of those terms that were not dropped. */
    static List<Coefficient> of(
            List<String> terms,
            BitSet dropped,
            double[] estimates,
            double[] errors,
            StudentT distribution,
            double confidence) {
        double critical = distribution.criticalValue(confidence);
        List<Coefficient> coefficients = new ArrayList<>();
        for (int index = 0, kept = 0; index < terms.size(); index++) {
            double estimate = dropped.get(index) ? Double.NaN : estimates[kept];
            double error = dropped.get(index) ? Double.NaN : errors[kept++];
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

    static long countEstimated(List<Coefficient> coefficients) {
        return coefficients.stream()
                .filter(term -> !Double.isNaN(term.estimate()))
                .count();
    }

    static Coefficient find(List<Coefficient> coefficients, String term) {
        List<String> terms = coefficients.stream().map(Coefficient::term).toList();
        if (!terms.contains(term)) {
            throw new PlanException(Messages.unknown("term", term, terms));
        }
        return coefficients.get(terms.indexOf(term));
    }
}
