package io.dstream.stats.internal.replay;

import io.dstream.stats.internal.encode.LabelRule;
import io.dstream.stats.internal.encode.LevelRule;
import io.dstream.transforms.internal.operator.learn.Derivation.Rescaling;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Looks for numbers that are not levels of an encoder, in a column that stays within the range of the encoder's results. */
final class LevelEvidence implements Evidence {
    /** The share of its size by which rounding may have moved a result. */
    private static final double ROUNDING = 0.1;

    private final double[] levels;

    /** Labels may be the levels shifted by one, so that few are unseen. Other results are hardly ever levels. */
    private final double plausibleShareUnseen;

    private final DoubleSummaryStatistics results = new DoubleSummaryStatistics();
    private long count;
    private long unseen;
    private boolean isOutOfRange;

    /** Takes the encoder, and what later steps did to its results. */
    LevelEvidence(LevelRule rule, List<Rescaling> rescalings) {
        this.levels = rule.levels().sortedNumbers();
        this.plausibleShareUnseen = rule instanceof LabelRule ? 0 : 0.5;
        rule.results().filter(Double::isFinite).forEach(result -> {
            include(result, rule instanceof LabelRule ? 0 : ROUNDING);
            double rescaled = result;
            for (Rescaling step : rescalings) {
                rescaled = (rescaled - step.mean()) / step.scale();
                include(rescaled, ROUNDING);
            }
        });
    }

    private void include(double result, double rounding) {
        results.accept(result * (1 - rounding));
        results.accept(result * (1 + rounding));
    }

    @Override
    public void add(double value) {
        isOutOfRange |= value < results.getMin() || value > results.getMax();
        count++;
        if (!isOutOfRange && Arrays.binarySearch(levels, value) < 0) {
            unseen++;
        }
    }

    @Override
    public boolean looksPrepared() {
        return !isOutOfRange && unseen > plausibleShareUnseen * count;
    }

    @Override
    public String reason() {
        return "it has numbers that are not among the levels, and all lie in the range of that step's results";
    }
}
