package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gives a row for each group of {@linkplain GroupKeys keys}, with every other column as the list of its values. */
public record ByStep(List<String> keys) implements Step {
    public ByStep {
        keys = List.copyOf(keys);
    }

    @Override
    public Stage plan(Schema input) {
        List<Assignment> allKeys = GroupKeys.withThoseOfSegments(keys, input);
        Set<String> taken = allKeys.stream().map(Assignment::name).collect(Collectors.toSet());
        List<Assignment> lists = input.names().stream()
                .filter(name -> !taken.contains(name))
                .map(name -> new Assignment(name, Expr.call("list", Expr.col(name))))
                .toList();
        Schema schema = AggregateStep.stage(allKeys, lists, input).schema();
        Function<BitSet, ScanStage> collecting = wanted -> AggregateStep.stage(
                allKeys,
                wanted.get(allKeys.size(), schema.size()).stream()
                        .mapToObj(lists::get)
                        .toList(),
                input);
        ScanStage lazily = ScanStage.of(
                schema,
                wanted -> {
                    ScanStage stage = collecting.apply(wanted);
                    return stage.needs(Request.allColumns(stage.schema()));
                },
                wanted -> collecting.apply(wanted).footprint(wanted),
                (stream, request) -> {
                    ScanStage stage = collecting.apply(request.columns());
                    return new ScatterOperator(
                            stage.open(stream, new Request(request.run(), Request.allColumns(stage.schema()))), schema);
                });
        return DividedGroupDetector.watch("by", keys, input, lazily);
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public String describe() {
        return ("by " + String.join(", ", keys)).strip();
    }

    /** Puts the columns that were collected at their positions among all. The others are absent. */
    private static final class ScatterOperator extends Transform {
        private final int[] positions;

        ScatterOperator(Dstream collected, Schema all) {
            super(collected, all);
            this.positions = collected.names().stream().mapToInt(all::position).toArray();
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            Column[] columns = new Column[schema().size()];
            for (int index = 0; index < positions.length; index++) {
                columns[positions[index]] = chunk.column(index);
            }
            return Chunk.of(schema(), chunk.size(), columns, null);
        }
    }
}
