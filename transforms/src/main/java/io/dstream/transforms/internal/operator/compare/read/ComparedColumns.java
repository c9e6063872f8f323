package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.Inference;
import io.dstream.internal.OrderCaveat;
import io.dstream.transforms.compare.Terms;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.compare.equality.Equality;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.report.TextReport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Settles the columns of two tables for one run, and lays both out alike: the keys, the compared values, the text of
 * those that are parsed, the starts of segments, and then the carried columns.
 */
public final class ComparedColumns {
    public final List<ColumnPair> keys = new ArrayList<>();
    public final List<ColumnPair> values = new ArrayList<>();
    public final List<String> carried;
    public final SchemaDifferences differences;
    public final Terms terms;

    /** The position of a column that tells which rows start a segment, or -1 if segments are not compared. */
    public final int segmentStarts;

    private final ResolvedOptions named;
    private final List<TypeSettlement> settlements;
    private final SideLayout left;
    private final SideLayout right;

    /**
     * One side.
     *
     * @param sources for each column of the schema its position in the table, or -1 if the scan makes it
     */
    record SideLayout(Source table, Schema schema, List<Integer> sources) {}

    public ComparedColumns(ComparedTable leftTable, ComparedTable rightTable, ComparisonOptions options, Run run) {
        if (options.segments && !options.isByPosition()) {
            throw new PlanException("Segments can be compared only by position, not by key or in any order.");
        }
        if (leftTable.sharesTextWith(rightTable)) {
            run.expectResets();
        }
        leftTable.announce(run);
        rightTable.announce(run);
        ComparedTable.View leftFirst = leftTable.view(run);
        ComparedTable.View rightFirst = rightTable.view(run);
        ResolvedOptions atFirst = new ResolvedOptions(leftFirst.schema, rightFirst.schema, options);
        List<TypeSettlement> drafts = settle(atFirst, leftFirst, rightFirst, options);
        ComparedTable.View leftView = leftFirst.withText(toReread(Side.LEFT, drafts));
        ComparedTable.View rightView = rightFirst.withText(toReread(Side.RIGHT, drafts));
        named = new ResolvedOptions(leftView.schema, rightView.schema, options);
        settlements = settle(named, leftView, rightView, options);
        carried = named.carried;
        differences = new SchemaDifferences(leftView.schema, named, settlements, options.strictTypes);
        int end = pairColumns();
        segmentStarts = options.segments ? end : -1;
        left = layOut(Side.LEFT, leftView.source, leftView.schema);
        right = layOut(Side.RIGHT, rightView.source, named.names.renamedRight);
        terms = new Terms(
                leftTable.name(),
                rightTable.name(),
                pairing(options),
                named.describeTolerances(),
                named.ignored,
                options.strictTypes,
                differences.leniencies);
    }

    private static List<TypeSettlement> settle(
            ResolvedOptions named, ComparedTable.View left, ComparedTable.View right, ComparisonOptions options) {
        return named.compared.stream()
                .map(name -> new TypeSettlement(
                        left.column(name),
                        right.column(named.names.on(Side.RIGHT, name)),
                        named.tolerances(name),
                        options.strictTypes))
                .toList();
    }

    private static List<String> toReread(Side side, List<TypeSettlement> settlements) {
        return settlements.stream()
                .filter(settlement -> settlement.mustReread(side))
                .map(settlement -> settlement.column(side).field().name())
                .toList();
    }

    /** Returns the position after the last that it has given out. */
    private int pairColumns() {
        int end = settlements.size();
        for (int position = 0; position < settlements.size(); position++) {
            TypeSettlement settlement = settlements.get(position);
            String name = named.compared.get(position);
            ColumnPair pair = new ColumnPair(name, position, settlement.equality(), settlement.parsesText() ? end : -1);
            end += settlement.parsesText() ? ColumnPair.TEXT_COLUMNS : 0;
            Field onLeft = field(Side.LEFT, position);
            Field onRight = field(Side.RIGHT, position);
            named.checkTolerance(name, onLeft, onRight);
            if (position < named.keys.size()) {
                checkKey(pair, onLeft, onRight);
            }
            (position < named.keys.size() ? keys : values).add(pair);
        }
        return end;
    }

    private static void checkKey(ColumnPair key, Field left, Field right) {
        if (key.equality().family == Equality.Family.UNLIKE
                && !Inference.isUntyped(left)
                && !Inference.isUntyped(right)) {
            throw new TypeException(
                    SchemaDifferences.types(key.name(), left.type(), right.type())
                            + ", so as a key it would pair no rows. Convert one side, or declare its type.",
                    left.remark().isEmpty() ? right : left);
        }
    }

    private Field field(Side side, int position) {
        TypeSettlement settlement = settlements.get(position);
        Field own = settlement.column(side).field();
        return Inference.of(own).with(OrderCaveat.NONE).field(named.compared.get(position), settlement.type(side));
    }

    private SideLayout layOut(Side side, Source table, Schema columns) {
        List<Field> fields = new ArrayList<>();
        List<Integer> sources = new ArrayList<>();
        for (String name : named.compared) {
            fields.add(field(side, fields.size()));
            sources.add(columns.position(name));
        }
        List<Type> made = new ArrayList<>();
        compared().stream()
                .filter(ColumnPair::isParsed)
                .forEach(column -> made.addAll(Collections.nCopies(ColumnPair.TEXT_COLUMNS, Type.STRING)));
        if (segmentStarts >= 0) {
            made.add(Type.BOOL);
        }
        for (Type type : made) {
            fields.add(new Field(ColumnNames.unused(columns, "(made " + fields.size() + ")"), type));
            sources.add(-1);
        }
        for (String name : carried) {
            if (columns.findExact(name) >= 0 && !named.compared.contains(name)) {
                fields.add(columns.field(name));
                sources.add(columns.position(name));
            }
        }
        return new SideLayout(table, Schema.of(fields), sources);
    }

    private String pairing(ComparisonOptions options) {
        if (!keys.isEmpty()) {
            return "by the key " + TextReport.names(named.keys);
        }
        return options.isByPosition() ? "by position" + (options.segments ? ", with segments" : "") : "in any order";
    }

    /** Returns the keys and then the values. */
    public List<ColumnPair> compared() {
        return Stream.concat(keys.stream(), values.stream()).toList();
    }

    TypeSettlement settlement(ColumnPair column) {
        return settlements.get(column.position());
    }

    SideLayout layout(Side side) {
        return side.of(left, right);
    }

    public Schema schema(Side side) {
        return layout(side).schema;
    }
}
