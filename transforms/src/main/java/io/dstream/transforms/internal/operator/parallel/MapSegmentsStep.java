package io.dstream.transforms.internal.operator.parallel;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.internal.record.RecordMapping;
import io.dstream.transforms.SegmentFunction;
import io.dstream.transforms.SegmentRowsFunction;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces each segment by the records that user code makes of it, led by its keys.
 *
 * @param keepsSegments whether the rows that come of one segment are a segment, which is so if there may be several
 */
public record MapSegmentsStep<R extends Record>(Class<R> type, SegmentRowsFunction<R> function, boolean keepsSegments)
        implements Step {
    /** Returns the step for a function that gives one row at most. */
    public static <R extends Record> MapSegmentsStep<R> ofOneRow(Class<R> type, SegmentFunction<R> function) {
        SegmentRowsFunction<R> rows = (segment, out) -> {
            R row = function.apply(segment);
            if (row != null) {
                out.accept(row);
            }
        };
        return new MapSegmentsStep<>(type, rows, false);
    }

    @Override
    public Stage plan(Schema input) {
        if (!input.isSegmented()) {
            throw new PlanException((keepsSegments ? "flatMapSegments" : "mapSegments")
                    + " needs segments. Call segment(keys) first, or sizeChunk(rows) for pieces of any rows.");
        }
        RecordMapping<R> shape = new RecordMapping<>(type);
        Schema components = inFinestUnitOf(input, shape.fields());
        List<String> keys = leadingKeys(input, components);
        List<Field> fields = new ArrayList<>(keys.stream().map(input::field).toList());
        fields.addAll(components.fields());
        return new MapSegmentsStage<>(
                keepsSegments ? Schema.of(fields).segmentedBy(keys) : Schema.of(fields),
                keys.stream().mapToInt(input::position).toArray(),
                shape,
                components,
                function);
    }

    /** The function must be able to give back any time that it gets. */
    private static Schema inFinestUnitOf(Schema input, List<Field> components) {
        boolean hasNanos = input.fields().stream()
                .anyMatch(field -> field.type().hasUnit() && field.type().unit() == TickUnit.NANOS);
        return Schema.of(components.stream()
                .map(field -> hasNanos && field.type().hasUnit()
                        ? new Field(field.name(), field.type().withUnit(TickUnit.NANOS))
                        : field)
                .toList());
    }

    /** A component takes the place of a key of its name. */
    private static List<String> leadingKeys(Schema input, Schema components) {
        return input.segmentKeys().stream()
                .filter(key -> components.findExact(key) < 0)
                .toList();
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public String describe() {
        return "map segments to " + (keepsSegments ? "rows of " : "") + type.getSimpleName() + " by a lambda";
    }
}
