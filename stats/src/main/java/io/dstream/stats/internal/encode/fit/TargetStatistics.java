package io.dstream.stats.internal.encode.fit;

import io.dstream.stats.internal.encode.EncodingRule.Fitted;
import io.dstream.stats.internal.encode.FittedLevels;
import io.dstream.stats.internal.encode.LookupRule;
import io.dstream.stats.internal.encode.fit.EncoderSpec.Kind;

/** Learns the target mean or the weight of evidence of one column's levels, from all rows and from all but each fold. */
final class TargetStatistics {
    private final TargetReader target;
    private final boolean isMean;
    private final double smoothing;
    private final FoldTotals totals;

    TargetStatistics(TargetReader target, EncoderSpec encoder) {
        this.target = target;
        this.isMean = encoder.kind() == Kind.TARGET_MEAN;
        this.smoothing = encoder.amount();
        this.totals = new FoldTotals(target.totals().folds());
    }

    int folds() {
        return totals.folds();
    }

    /** Takes the level of each row in the target's latest chunk. */
    void add(int[] numbers, int levelCount, int size) {
        target.addTo(totals, numbers, levelCount, size);
    }

    /** Takes the levels, and the numbers that they were added under. */
    Fitted fit(String column, FittedLevels levels, int[] numbers) {
        double[] whole = new double[numbers.length + 1];
        double[] outOfFold = new double[whole.length * folds()];
        for (int fold = FoldTotals.NO_FOLD; fold < folds(); fold++) {
            // The prior too must leave out the fold, or it would carry a trace of each row's target.
            double prior = target.totals().mean(0, fold);
            for (int place = 0; place < whole.length; place++) {
                double mean =
                        place < numbers.length ? totals.smoothedMean(numbers[place], fold, smoothing, prior) : prior;
                if (fold == FoldTotals.NO_FOLD) {
                    whole[place] = value(mean, prior);
                } else {
                    outOfFold[place * folds() + fold] = value(mean, prior);
                }
            }
        }
        String kind = isMean ? LookupRule.TARGET_MEAN : LookupRule.WEIGHT_OF_EVIDENCE;
        return new Fitted(
                new LookupRule(column, kind, levels, whole, 1),
                new LookupRule(column, kind, levels, outOfFold, folds()));
    }

    private double value(double mean, double prior) {
        if (isMean) {
            return mean;
        }
        return mean == prior ? 0 : logOdds(mean) - logOdds(prior);
    }

    private static double logOdds(double share) {
        return Math.log(share) - Math.log1p(-share);
    }
}
