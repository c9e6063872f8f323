package io.dstream.transforms.internal.operator.segment;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.text.NameOrder;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.EmptyColumns;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.internal.operator.aggregate.DividedGroupDetector;
import io.dstream.transforms.internal.operator.window.KernelPlan;
import io.dstream.transforms.internal.operator.window.RowsByNumber;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Adds columns made of the earlier rows of each segment, or of each group within it, and drops the rows too early to have them all. */
public record LookbackStep(Kind kind, Map<String, Integer> orders, List<String> by) implements Step {
    private static final int MAX_ORDER = 1000;

    // For each order of each column: a field and a view, or a few words.
    private static final int BYTES_PER_LAG = 400;
    private static final int BYTES_PER_DIFFERENCE = 20;

    public enum Kind {
        DIFFERENCE("diff-chunk"),
        LAG("lag-chunk");

        private final String step;

        Kind(String step) {
            this.step = step;
        }
    }

    public LookbackStep {
        ColumnNames.atLeastOne(kind.step, List.copyOf(orders.keySet()));
        for (int order : orders.values()) {
            if (order < 1 || order > MAX_ORDER) {
                throw new PlanException("The order of a " + kind.name().toLowerCase(Locale.ROOT) + " must be from 1 to "
                        + MAX_ORDER + ", not " + order + ".");
            }
        }
        orders = NameOrder.copyOf(orders);
        by = List.copyOf(by);
    }

    @Override
    public Stage plan(Schema input) {
        return kind == Kind.LAG
                ? stage(input)
                : EmptyColumns.asNumbers(
                        input, ColumnNames.positions(input, List.copyOf(orders.keySet())), this::stage);
    }

    private ScanStage stage(Schema input) {
        long added = 0;
        for (Map.Entry<String, Integer> entry : orders.entrySet()) {
            added += (long) entry.getValue() * ColumnNames.positions(input, List.of(entry.getKey())).length;
        }
        long bytes = added * (kind == Kind.LAG ? BYTES_PER_LAG : BYTES_PER_DIFFERENCE);
        MemoryBudget.requireRoomForSteps(bytes);
        List<LookbackColumn> planned = newLookbacks(input);
        Projection.Builder builder = Projection.from(input);
        int[] positions = new int[planned.size()];
        for (int index = 0; index < positions.length; index++) {
            positions[index] = planned.get(index).position;
            for (Field result : planned.get(index).results) {
                builder.addAfter(positions[index], result);
            }
        }
        if (!by.isEmpty()) {
            return ofGroups(input, planned, builder);
        }
        Projection output = builder.build();
        return ScanStage.of(
                output.schema(),
                wanted -> ColumnNames.union(output.needs(wanted), positions),
                wanted -> Footprint.ofBuffers(2L * positions.length + wanted.cardinality())
                        .plusBytes(bytes),
                (stream, request) -> MorselScan.append(
                        SliceOperator.forCells(stream, output.schema().size() - input.size(), request.run()),
                        new LookbackOperator(() -> newLookbacks(input), output, request.columns()),
                        request.run()));
    }

    private ScanStage ofGroups(Schema input, List<LookbackColumn> lookbacks, Projection.Builder output) {
        KernelPlan plan = new KernelPlan(input, ColumnNames.positions(input, by), false);
        lookbacks.forEach(lookback -> lookback.addTo(plan));
        ScanStage stage = RowsByNumber.stage(plan, output, Collections.max(orders.values()), Long.MAX_VALUE);
        return DividedGroupDetector.watch(kind.step, by, input, stage);
    }

    private List<LookbackColumn> newLookbacks(Schema input) {
        List<LookbackColumn> lookbacks = new ArrayList<>();
        for (Map.Entry<String, Integer> entry : orders.entrySet()) {
            int order = entry.getValue();
            for (int position : ColumnNames.positions(input, List.of(entry.getKey()))) {
                Field field = input.field(position);
                lookbacks.add(
                        kind == Kind.LAG
                                ? new LagColumn(position, field, order)
                                : new DifferenceColumn(position, field, order));
            }
        }
        return lookbacks;
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return orders.entrySet().stream()
                .map(entry -> entry.getKey() + " of order " + entry.getValue())
                .collect(Collectors.joining(", ", kind.step + " ", ColumnNames.by(by)));
    }
}
