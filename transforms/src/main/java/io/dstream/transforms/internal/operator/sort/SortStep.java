package io.dstream.transforms.internal.operator.sort;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.internal.Inference;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.ColumnSelectors;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Sorts stably by columns that may end in {@code :desc} or {@code :asc}, with nulls last, and ends the segments. */
public record SortStep(List<String> keys) implements Step {
    public SortStep {
        keys = ColumnNames.atLeastOne("sort", keys);
    }

    @Override
    public Stage plan(Schema input) {
        List<SortKey> order = order(input);
        order.forEach(
                key -> Inference.of(input.field(key.position())).orderCaveat().onOrder());
        int[] positions = order.stream().mapToInt(SortKey::position).toArray();
        Schema output = Schema.of(input.fields());
        return ScanStage.of(
                output,
                wanted -> ColumnNames.union(wanted, positions),
                wanted -> Footprint.ofBuffers(SortOperator.buffers(wanted.cardinality() + positions.length)),
                (rows, request) -> SortOperator.open(rows, order, request));
    }

    /** Returns the keys as columns of an input. */
    public List<SortKey> order(Schema input) {
        List<SortKey> order = new ArrayList<>();
        for (String key : keys) {
            addKeys(key, input, order);
        }
        return order;
    }

    static String withoutDirection(String key) {
        return key.indexOf(':') < 0 ? key : key.replaceFirst("(?i):\\s*(asc|desc)\\s*\\z", "");
    }

    private static void addKeys(String text, Schema input, List<SortKey> order) {
        if (input.find(text) >= 0) {
            order.add(new SortKey(input.position(text), false));
            return;
        }
        int colon = text.lastIndexOf(':');
        String direction = colon < 0 ? "" : text.substring(colon + 1).strip().toLowerCase(Locale.ROOT);
        String name = withoutDirection(text);
        if (input.find(name) < 0 && name.contains(",") && !ColumnSelectors.ownsCommas(name)) {
            ColumnNames.atCommas(text).forEach(part -> addKeys(part, input, order));
        } else if (input.find(name) < 0 && colon > 0 && input.find(text.substring(0, colon)) >= 0) {
            throw new PlanException(Messages.unknown("direction", direction, List.of("asc", "desc")));
        } else {
            for (int position : ColumnNames.positions(input, List.of(name))) {
                order.add(new SortKey(position, direction.equals("desc")));
            }
        }
    }

    @Override
    public String describe() {
        return "sort " + String.join(", ", keys);
    }
}
