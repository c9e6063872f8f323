package io.dstream.transforms.compare;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.TypeException;
import io.dstream.transforms.step.ColumnNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Fits the options to the columns of two tables, and lays both out alike: the keys, the compared values, and then the
 * carried columns. Names must be exact to match, since a change of letter case is a change.
 */
final class Columns {
    final List<ColumnPair> keys = new ArrayList<>();
    final List<ColumnPair> values = new ArrayList<>();
    final List<String> carried;
    final SchemaDifferences differences;

    private final Schema left;
    private final Schema right;

    /** Every name, by which options find a column that only one side has. */
    private final Schema either;

    private final Layout leftLayout;
    private final Layout rightLayout;

    /** The columns that are read of one side, and their positions in its source. */
    private record Layout(Schema schema, List<Integer> sources) {}

    Columns(Schema left, Schema right, EqualOptions options) {
        if (options.segments && !options.isByPosition()) {
            throw new PlanException("Segments can be compared only by position, not by key or in any order.");
        }
        this.left = left;
        this.right = right;
        List<Field> all = new ArrayList<>(left.fields());
        right.fields().stream().filter(field -> !has(left, field.name())).forEach(all::add);
        either = Schema.of(all);
        Set<String> ignored = Set.copyOf(named(options.ignored));
        List<String> keyNames = named(options.keys);
        differences = new SchemaDifferences(without(left, ignored), without(right, ignored), options.strictTypes);
        keyNames.forEach(name -> addKey(name, ignored));
        addValues(
                differences.shared.stream()
                        .filter(name -> !keyNames.contains(name))
                        .toList(),
                options);
        carried = named(options.carried);
        leftLayout = layOut(left);
        rightLayout = layOut(right);
    }

    /** Tells whether a schema has exactly this name. */
    static boolean has(Schema schema, String name) {
        int position = schema.find(name);
        return position >= 0 && schema.names().get(position).equals(name);
    }

    private static Schema without(Schema schema, Set<String> names) {
        return Schema.of(schema.fields().stream()
                .filter(field -> !names.contains(field.name()))
                .toList());
    }

    private List<String> named(List<String> names) {
        return Arrays.stream(ColumnNames.positions(either, names))
                .distinct()
                .mapToObj(either.names()::get)
                .toList();
    }

    private void addKey(String name, Set<String> ignored) {
        if (ignored.contains(name)) {
            throw new PlanException("The column " + Messages.quote(name) + " cannot be both a key and ignored.");
        }
        for (Side side : Side.values()) {
            Schema schema = side.of(left, right);
            if (!has(schema, name)) {
                throw new PlanException(
                        "The " + side + " table lacks the key. " + Messages.unknown("column", name, schema.names()));
            }
        }
        ColumnPair key = pair(name, Tolerance.NONE, Tolerance.NONE);
        Field onLeft = left.field(name);
        Field onRight = right.field(name);
        if (key.equality().family == Equality.Family.UNLIKE
                && !onLeft.isTextForWantOfValues()
                && !onRight.isTextForWantOfValues()) {
            throw new TypeException(
                    SchemaDifferences.types(name, onLeft.type(), onRight.type())
                            + ", so as a key it would pair no rows. Convert one side, or declare its type.",
                    onLeft.remark().isEmpty() ? onRight : onLeft);
        }
        keys.add(key);
    }

    private void addValues(List<String> names, EqualOptions options) {
        Map<String, Double> absolute = byColumn(options.columnTolerances, names);
        Map<String, Double> relative = byColumn(options.columnRelativeTolerances, names);
        for (String name : names) {
            values.add(pair(
                    name,
                    new Tolerance(absolute.getOrDefault(name, 0.0), relative.getOrDefault(name, 0.0)),
                    new Tolerance(
                            absolute.getOrDefault(name, options.tolerance),
                            relative.getOrDefault(name, options.relativeTolerance))));
        }
    }

    private Map<String, Double> byColumn(Map<String, Double> given, List<String> compared) {
        Map<String, Double> tolerances = new HashMap<>();
        given.forEach((names, tolerance) -> named(List.of(names)).forEach(name -> tolerances.put(name, tolerance)));
        for (String name : tolerances.keySet()) {
            if (keys.stream().anyMatch(key -> key.name().equals(name))) {
                throw new PlanException(
                        "The key " + Messages.quote(name) + " cannot have a tolerance. Round it first.");
            }
            if (compared.contains(name) && !mayHaveNumbers(left.field(name)) && !mayHaveNumbers(right.field(name))) {
                Field field = left.field(name);
                throw new TypeException(
                        "A tolerance needs numbers, but " + Messages.quote(name) + " is "
                                + field.type().withArticle() + ". Convert it first.",
                        field);
            }
        }
        return tolerances;
    }

    private static boolean mayHaveNumbers(Field field) {
        return AnyNumber.areOf(field.type()) || field.type().isNested() || field.isTextForWantOfValues();
    }

    private ColumnPair pair(String name, Tolerance ofIntegers, Tolerance ofOthers) {
        Equality equality =
                new Equality(left.field(name).type(), right.field(name).type(), ofIntegers, ofOthers);
        return new ColumnPair(name, keys.size() + values.size(), equality);
    }

    private Layout layOut(Schema source) {
        List<Field> fields = Stream.concat(compared().stream().map(ColumnPair::name), carried.stream())
                .distinct()
                .filter(name -> has(source, name))
                .map(source::field)
                .toList();
        return new Layout(
                Schema.of(fields),
                fields.stream().map(field -> source.position(field.name())).toList());
    }

    /** Returns the keys and then the values. */
    List<ColumnPair> compared() {
        return Stream.concat(keys.stream(), values.stream()).toList();
    }

    Schema schema(Side side) {
        return side.of(leftLayout, rightLayout).schema;
    }

    /** Starts a scan of one table, which leaves out what is not needed. */
    Dstream scan(Side side, Source table, Run run) {
        BitSet needed = new BitSet();
        side.of(leftLayout, rightLayout).sources.forEach(needed::set);
        return table.scan(new Request(run, needed));
    }

    /** Lays out a chunk of such a scan. */
    Chunk project(Side side, Chunk chunk) {
        Layout layout = side.of(leftLayout, rightLayout);
        Column[] columns = layout.sources.stream().map(chunk::column).toArray(Column[]::new);
        return Chunk.of(layout.schema, chunk.size(), columns, null);
    }
}
