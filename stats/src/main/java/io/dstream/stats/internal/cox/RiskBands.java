package io.dstream.stats.internal.cox;

import io.dstream.internal.exec.MemoryBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All rows that are at risk.
 *
 * <p>Taking a huge risk out of a sum would leave nothing of the small ones but its rounding. So where rows can leave, each is
 * summed only with others of a like size, in a band that is exactly zero again once it is empty.
 */
final class RiskBands {
    /** Of the logarithm of risk. */
    private static final double WIDTH = 8;

    private final int size;
    private final boolean canLeave;
    private final MemoryBudget budget;
    private final List<RiskBand> bands = new ArrayList<>();
    private final Map<Double, RiskBand> byLevel = new HashMap<>();
    private final Deque<RiskBand> spare = new ArrayDeque<>();

    /** The only band if no row can leave, and otherwise room for the sum of the bands. */
    private final RiskBand whole;

    /** Most rows fall in the band of the row before. */
    private @Nullable RiskBand latest;

    private double latestLevel;

    RiskBands(int size, boolean canLeave, MemoryBudget budget) {
        this.size = size;
        this.canLeave = canLeave;
        this.budget = budget;
        this.whole = new RiskBand(size);
    }

    void add(CoxRow row) {
        (canLeave ? bandOf(row) : whole).add(row);
    }

    void remove(CoxRow row) {
        RiskBand band = bandOf(row);
        band.remove(row);
        if (band.rows == 0) {
            byLevel.remove(latestLevel);
            latest = null;
            bands.remove(band);
            spare.push(band);
        }
    }

    private RiskBand bandOf(CoxRow row) {
        double level =
                Math.rint((row.weight == 1 ? row.predictor : row.predictor + Math.log(row.weight)) / WIDTH) + 0.0;
        if (latest == null || level != latestLevel) {
            latest = byLevel.computeIfAbsent(level, first -> newBand());
            latestLevel = level;
        }
        return latest;
    }

    private RiskBand newBand() {
        if ((long) Double.BYTES * (size + 8) * (size + 8) * bands.size() > budget.step()) {
            throw budget.exceeded(
                    "Summing risks of " + bands.size() + " magnitudes",
                    budget.step(),
                    "Use fewer terms, or look for extreme values");
        }
        RiskBand band = spare.isEmpty() ? new RiskBand(size) : spare.pop();
        bands.add(band);
        return band;
    }

    /** Returns all rows as one band, valid until the next change. */
    RiskBand total() {
        if (!canLeave) {
            return whole;
        }
        if (bands.size() == 1) {
            return bands.get(0);
        }
        whole.clear();
        for (RiskBand band : bands) {
            whole.reference = Math.max(whole.reference, band.reference);
        }
        bands.forEach(whole::addAll);
        return whole;
    }

    void endTime() {
        if (canLeave) {
            bands.forEach(RiskBand::endTime);
        } else {
            whole.endTime();
        }
    }

    /** Rows that can leave have all done so by then. */
    void endStratum() {
        whole.clear();
    }
}
