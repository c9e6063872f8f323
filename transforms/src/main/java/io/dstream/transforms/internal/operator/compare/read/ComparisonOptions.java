package io.dstream.transforms.internal.operator.compare.read;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The values of an {@code EqualOptions}, which sets them on a clone and never changes them afterwards. */
public final class ComparisonOptions implements Cloneable {
    public List<String> keys = List.of();
    public boolean anyOrder;
    public List<String> ignored = List.of();
    public List<String> carried = List.of();
    public double tolerance;
    public double relativeTolerance;
    public Map<String, Double> columnTolerances = Map.of();
    public Map<String, Double> columnRelativeTolerances = Map.of();
    public Duration timeTolerance = Duration.ZERO;
    public Map<String, Duration> columnTimeTolerances = Map.of();
    public boolean segments;
    public boolean strictTypes;
    public int keptDifferences = 10;

    public boolean isByPosition() {
        return keys.isEmpty() && !anyOrder;
    }

    @Override
    public ComparisonOptions clone() {
        try {
            return (ComparisonOptions) super.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
