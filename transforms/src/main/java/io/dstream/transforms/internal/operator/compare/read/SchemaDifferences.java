package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.compare.Change;
import io.dstream.transforms.internal.operator.compare.equality.Leniency;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.report.TextReport;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the columns of two tables differ, apart from their values. */
public final class SchemaDifferences {
    /** A sentence for each difference. */
    public final List<String> sentences = new ArrayList<>();

    /** The differences that concern one column. */
    public final List<Entry> entries = new ArrayList<>();

    /** What would be a difference only under strict types, in words. */
    final List<String> leniencies = new ArrayList<>();

    private final ResolvedOptions named;
    private final Set<String> ignored;

    /** A column, with its type or its name on each side that has it. */
    public record Entry(
            Change change,
            String column,
            @Nullable String left,
            @Nullable String right) {}

    SchemaDifferences(Schema left, ResolvedOptions named, List<TypeSettlement> compared, boolean strict) {
        this.named = named;
        this.ignored = Set.copyOf(named.ignored);
        addOnlyIn(Side.LEFT, left);
        addOnlyIn(Side.RIGHT, named.names.renamedRight);
        if (strict) {
            compared.forEach(this::addChanges);
            addOrder(left);
        } else {
            addLeniencies(compared);
        }
    }

    /** Returns the start of a sentence about the two types of a column. */
    public static String types(String name, Type left, Type right) {
        return "Column " + Messages.quote(name)
                + Messages.visible(" is " + left + " on the left and " + right + " on the right");
    }

    private void addOnlyIn(Side side, Schema schema) {
        for (String name : schema.names()) {
            if (!named.names.onRight.containsKey(name) && !ignored.contains(name)) {
                sentences.add("Column " + Messages.quote(name) + " is only on the " + side + ".");
                entries.add(new Entry(side.of(Change.LEFT_ONLY, Change.RIGHT_ONLY), name, null, null));
            }
        }
    }

    private void addChanges(TypeSettlement column) {
        Field left = column.column(Side.LEFT).field();
        Field right = column.column(Side.RIGHT).field();
        if (!left.name().equals(right.name())) {
            sentences.add("Column " + Messages.quote(left.name()) + " is called " + Messages.quote(right.name())
                    + " on the right.");
            entries.add(new Entry(Change.CHANGED, left.name(), left.name(), right.name()));
        }
        if (!left.type().equals(right.type())) {
            sentences.add(types(left.name(), left.type(), right.type()) + ".");
            entries.add(new Entry(
                    Change.CHANGED,
                    left.name(),
                    left.type().toString(),
                    right.type().toString()));
        }
    }

    private void addOrder(Schema left) {
        Set<String> compared = Set.copyOf(named.compared);
        List<String> leftOrder =
                left.names().stream().filter(compared::contains).toList();
        List<String> rightOrder = named.names.renamedRight.names().stream()
                .filter(compared::contains)
                .toList();
        if (!leftOrder.equals(rightOrder)) {
            sentences.add("The order of the columns is " + Messages.list(leftOrder) + " on the left and "
                    + Messages.list(rightOrder) + " on the right.");
        }
    }

    private void addLeniencies(List<TypeSettlement> compared) {
        Map<Leniency, List<String>> columns = new EnumMap<>(Leniency.class);
        for (TypeSettlement column : compared) {
            String name = column.column(Side.LEFT).field().name();
            Set<Leniency> needed = new HashSet<>(column.leniencies());
            if (!name.equals(column.column(Side.RIGHT).field().name())) {
                needed.add(Leniency.LETTER_CASE);
            }
            needed.forEach(leniency -> columns.computeIfAbsent(leniency, first -> new ArrayList<>())
                    .add(name));
        }
        columns.forEach((leniency, names) -> leniencies.add(leniency + ", in " + TextReport.names(names)));
    }
}
