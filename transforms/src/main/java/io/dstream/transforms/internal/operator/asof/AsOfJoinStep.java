package io.dstream.transforms.internal.operator.asof;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.CommonColumn;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.SelfClosingScan;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.join.JoinColumns;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Appends to each row the other columns of the right row with its keys that is nearest in time. See {@code AsOf}. */
public record AsOfJoinStep(
        OtherTable other,
        String on,
        String rightOn,
        List<String> by,
        AsOfDirection match,
        @Nullable String matchedColumn,
        String prefix)
        implements CombiningStep {
    private static final String STEP = "asof-join";

    /** Returns the same join with another table. */
    public AsOfJoinStep with(OtherTable table) {
        return new AsOfJoinStep(table, on, rightOn, by, match, matchedColumn, prefix);
    }

    @Override
    public Stage combine(Schema input, Function<Source, Schema> columnsOf) {
        Schema table = columnsOf.apply(other.source());
        StageChain left = new StageChain(input);
        StageChain right = new StageChain(table);
        BitSet taken = Request.allColumns(table);
        int[] keys = ColumnNames.positions(input, by);
        for (int key : keys) {
            Field rightKey = inRight(table, input.names().get(key), "Rename its key to match.");
            append(left, Expr.col(input.names().get(key)), "key");
            append(right, JoinColumns.matching(STEP, input.field(key), rightKey), "key");
            taken.clear(table.position(rightKey.name()));
        }
        Field time = input.field(on);
        Field rightTime =
                inRight(table, rightOn, "If its times have another name, give that with ", Remedy.of("right-on"), ".");
        Field common = JoinColumns.shared(STEP, time, rightTime);
        Timeline timeline = new Timeline(common, match.within());
        append(left, CommonColumn.convert(time, common.type()), time.name());
        append(right, CommonColumn.convert(rightTime, common.type()), rightTime.name());
        taken.clear(table.position(rightTime.name()));

        List<Integer> positions = new ArrayList<>(taken.stream().boxed().toList());
        List<Field> added = new ArrayList<>(
                JoinColumns.joined(input, positions.stream().map(table::field).toList(), prefix)
                        .fields());
        if (matchedColumn != null) {
            positions.add(table.position(rightTime.name()));
            added.add(rightTime.renamed(matchedColumn));
        }
        Projection.Builder output = Projection.from(input);
        added.subList(input.size(), added.size()).forEach(output::add);
        AsOfSide lefts = new AsOfSide(left.schema(), keys.length);
        AsOfSide rights = new AsOfSide(Schema.of(right.schema().fields()), keys.length);
        left.add(new AsOfStage(
                lefts, rights, request -> scan(right, request), positions, output.build(), match, timeline));
        return left;
    }

    private Dstream scan(StageChain right, Request request) {
        return right.open(
                SelfClosingScan.of(other.source(), new Request(request.run(), right.needs(request.columns()))),
                request);
    }

    private static Field inRight(Schema table, String name, Object... advice) {
        if (table.find(name) < 0) {
            throw new PlanException(Diagnostic.of(
                    "In the right table of " + STEP + ": ",
                    Messages.unknown("column", name, table.names()),
                    " ",
                    Diagnostic.of(advice)));
        }
        return table.field(name);
    }

    private static void append(StageChain side, Expr value, String name) {
        Assignment column = new Assignment(ColumnNames.unused(side.schema(), "(" + name + ")"), value);
        side.mutate(List.of(column));
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return STEP + " " + other.describe() + " on " + on + ColumnNames.by(by) + ", " + match;
    }
}
