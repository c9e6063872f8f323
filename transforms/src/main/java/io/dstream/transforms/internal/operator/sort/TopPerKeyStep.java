package io.dstream.transforms.internal.operator.sort;

import io.dstream.Schema;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;

/**
 * Drops rows that cannot be among the first few of their key in some order, and keeps the others in the order in which they came. It
 * may keep more than those, so it goes ahead of the steps that find them exactly, and spares them most of their work.
 *
 * @param order as in a {@link SortStep}
 * @param by the columns of the key, if any
 */
public record TopPerKeyStep(List<String> order, List<String> by, long limit, Ties ties) implements Step {
    /** The buffers that hold the words of the order, those of the key, their hashes and their numbers. */
    private static final int OWN_BUFFERS = 8;

    /** How rows that the order does not tell apart are counted. */
    public enum Ties {
        /** The earlier comes first, as for {@code row_number}. */
        BY_POSITION,
        /** They share the best of their places, as for {@code rank}. */
        KEEP
    }

    public TopPerKeyStep {
        order = List.copyOf(order);
        by = List.copyOf(by);
    }

    @Override
    public Stage plan(Schema input) {
        List<SortKey> sortKeys = new SortStep(order).order(input);
        int[] ordered = sortKeys.stream().mapToInt(SortKey::position).toArray();
        int[] keys = by.stream().mapToInt(input::position).toArray();
        return ScanStage.of(
                input,
                wanted -> ColumnNames.union(ColumnNames.union(wanted, ordered), keys),
                wanted -> Footprint.ofBuffers(2L * (wanted.cardinality() + ordered.length + keys.length) + OWN_BUFFERS),
                (rows, request) -> {
                    if (limit < 1 || limit > KeyHeaps.MAX_LIMIT) {
                        return rows;
                    }
                    TopPerKeyFilter filter =
                            new TopPerKeyFilter(input, sortKeys, keys, (int) limit, ties, request.run());
                    return MorselScan.append(
                            MorselScan.append(rows, filter, request.run()),
                            new HoldBackOperator(input, filter.secondPass(), request.run()),
                            request.run());
                });
    }

    @Override
    public String describe() {
        return "keep candidates for the first " + limit + " in the order " + String.join(", ", order)
                + ColumnNames.by(by);
    }
}
