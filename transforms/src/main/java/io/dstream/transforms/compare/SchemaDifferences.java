package io.dstream.transforms.compare;

import io.dstream.Messages;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the columns of two tables differ, apart from their values. */
final class SchemaDifferences {
    /** The names that both have, in the order of the left. */
    final List<String> shared;

    /** A sentence for each difference. */
    final List<String> sentences = new ArrayList<>();

    /** The differences that concern one column. */
    final List<Entry> entries = new ArrayList<>();

    /** A column, with its type on each side that has it. */
    record Entry(
            Change change,
            String column,
            @Nullable String left,
            @Nullable String right) {}

    SchemaDifferences(Schema left, Schema right, boolean strict) {
        shared = sharedNames(left, right);
        addOnlyIn(Side.LEFT, left);
        addOnlyIn(Side.RIGHT, right);
        if (!strict) {
            return;
        }
        for (String name : shared) {
            Type leftType = left.field(name).type();
            Type rightType = right.field(name).type();
            if (!leftType.equals(rightType)) {
                sentences.add(types(name, leftType, rightType) + ".");
                entries.add(new Entry(Change.CHANGED, name, leftType.toString(), rightType.toString()));
            }
        }
        List<String> rightOrder = sharedNames(right, left);
        if (!shared.equals(rightOrder)) {
            sentences.add("The order of the columns is " + Messages.list(shared) + " on the left and "
                    + Messages.list(rightOrder) + " on the right.");
        }
    }

    /** Returns the start of a sentence about the two types of a column. */
    static String types(String name, Type left, Type right) {
        return "Column " + Messages.quote(name)
                + Messages.visible(" is " + left + " on the left and " + right + " on the right");
    }

    private static List<String> sharedNames(Schema first, Schema second) {
        return first.names().stream()
                .filter(Set.copyOf(second.names())::contains)
                .toList();
    }

    private void addOnlyIn(Side side, Schema schema) {
        Set<String> onBothSides = Set.copyOf(shared);
        for (String name : schema.names()) {
            if (!onBothSides.contains(name)) {
                sentences.add("Column " + Messages.quote(name) + " is only on the " + side + ".");
                entries.add(new Entry(side.of(Change.LEFT_ONLY, Change.RIGHT_ONLY), name, null, null));
            }
        }
    }
}
