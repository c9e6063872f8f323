package io.dstream.transforms.internal.operator.segment;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts a segment wherever a key differs from the row before or a pause is too long, and may number them in a column. */
public record SegmentStep(
        List<String> keys, List<Gap> gaps, @Nullable String id) implements Step {
    /** The longest pause in a column of numbers or times that starts no segment. */
    public record Gap(String column, Distance length) implements Serializable {}

    @Override
    public Stage plan(Schema input) {
        int[] keyPositions = ColumnNames.positions(input, keys);
        int[] timePositions = new int[gaps.size()];
        List<Timeline> timelines = new ArrayList<>();
        for (Gap gap : gaps) {
            timePositions[timelines.size()] = input.position(gap.column());
            timelines.add(new Timeline(input.field(gap.column()), gap.length()));
        }
        List<Field> fields = new ArrayList<>(input.fields());
        List<String> keyNames = new ArrayList<>();
        for (int position : keyPositions) {
            keyNames.add(input.names().get(position));
        }
        if (id != null) {
            fields.add(new Field(id, Type.INT64));
            keyNames.add(id);
        }
        Schema schema = Schema.of(fields).segmentedBy(keyNames);
        return ScanStage.of(
                schema,
                wanted ->
                        ColumnNames.union(ColumnNames.union(wanted.get(0, input.size()), keyPositions), timePositions),
                (stream, request) -> MorselScan.append(
                        stream,
                        new SegmentOperator(schema, keyPositions, timePositions, timelines, request.run()),
                        request.run()));
    }

    @Override
    public Locality locality() {
        return id == null ? new Locality(Locality.Kind.RUNS, keys) : Locality.STREAM;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return Stream.concat(
                        keys.stream(), gaps.stream().map(gap -> "a gap in " + gap.column() + " over " + gap.length()))
                .collect(Collectors.joining(", ", "segment ", id == null ? "" : ", numbered in " + id));
    }
}
