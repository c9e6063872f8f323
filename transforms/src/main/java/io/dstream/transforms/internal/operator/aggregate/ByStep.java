package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Gives a row for each group of {@linkplain GroupKeys keys}, with every other column as the list of its values. */
public record ByStep(List<String> keys, UserFunctions functions) implements HintedStep, UserFunctions.Caller {
    public ByStep {
        keys = List.copyOf(keys);
    }

    @Override
    public Step using(UserFunctions known) {
        return new ByStep(keys, known.namedIn(keys));
    }

    @Override
    public Stage plan(Schema input) {
        return plan(input, PlanHints.NONE);
    }

    @Override
    public Stage plan(Schema input, Run run, PlanHints hints) {
        return plan(input, hints);
    }

    private Stage plan(Schema input, PlanHints hints) {
        List<Assignment> allKeys = GroupKeys.withThoseOfSegments(keys, input, functions);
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
                input,
                hints);
        ScanStage lazily = ScanStage.of(
                schema,
                wanted -> {
                    ScanStage stage = collecting.apply(wanted);
                    return stage.needs(Request.allColumns(stage.schema()));
                },
                wanted -> collecting.apply(wanted).footprint(wanted),
                (stream, request) -> {
                    ScanStage stage = collecting.apply(request.columns());
                    Request all = new Request(request.run(), Request.allColumns(stage.schema()));
                    return scatter(stage.open(stream, all), schema, request.run());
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

    /** Puts the columns that were collected at the positions of their names among all, if any. The others are absent. */
    static Dstream scatter(Dstream collected, Schema all, Run run) {
        int[] positions = collected.names().stream().mapToInt(all::findExact).toArray();
        UnaryOperator<Chunk> scatter = chunk -> {
            Column[] columns = new Column[all.size()];
            for (int index = 0; index < positions.length; index++) {
                if (positions[index] >= 0) {
                    columns[positions[index]] = chunk.column(index);
                }
            }
            return Chunk.of(all, chunk.size(), columns, null);
        };
        return MorselScan.append(collected, new RowOperator(all, () -> scatter), run);
    }
}
