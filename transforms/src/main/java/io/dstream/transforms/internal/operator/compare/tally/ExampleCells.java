package io.dstream.transforms.internal.operator.compare.tally;

import io.dstream.transforms.compare.Difference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the changed cells of one column that are furthest apart, and the first of those that have no distance. */
final class ExampleCells {
    private static final Comparator<Example> LARGEST_FIRST = Comparator.<Example>comparingDouble(
                    example -> -example.distance)
            .thenComparingLong(example -> example.number);

    private final int capacity;
    private final PriorityQueue<Example> largest = new PriorityQueue<>(LARGEST_FIRST.reversed());
    private final List<Example> unmeasured = new ArrayList<>();
    private long offered;
    private boolean hasNew;

    private static final class Example {
        final double distance;
        final long number;
        final int pair;

        @Nullable
        Difference worded;

        Example(double distance, long number, int pair) {
            this.distance = distance;
            this.number = number;
            this.pair = pair;
        }
    }

    ExampleCells(int capacity) {
        this.capacity = capacity;
    }

    /** Takes a pair of the current batch, with a negative distance if its cells have none. */
    void offer(int pair, double distance) {
        offered++;
        if (distance < 0) {
            if (unmeasured.size() < capacity) {
                hasNew = unmeasured.add(new Example(distance, offered, pair));
            }
        } else if (largest.size() < capacity || (capacity > 0 && distance > largest.element().distance)) {
            hasNew = largest.add(new Example(distance, offered, pair));
            if (largest.size() > capacity) {
                largest.remove();
            }
        }
    }

    /** Words the pairs of the current batch that are still kept, which spares the many that were displaced. */
    void finishBatch(IntFunction<Difference> wording) {
        if (hasNew) {
            Stream.concat(largest.stream(), unmeasured.stream())
                    .filter(example -> example.worded == null)
                    .forEach(example -> example.worded = wording.apply(example.pair));
        }
        hasNew = false;
    }

    /** The first without a distance, such as a null against a number, comes second, so that noise cannot hide it. */
    List<Difference> list() {
        List<Example> all = new ArrayList<>(largest);
        all.sort(LARGEST_FIRST);
        if (!unmeasured.isEmpty()) {
            all.add(Math.min(1, all.size()), unmeasured.get(0));
            all.addAll(unmeasured.subList(1, unmeasured.size()));
        }
        return all.stream()
                .limit(capacity)
                .map(example -> Objects.requireNonNull(example.worded))
                .toList();
    }
}
