package io.dstream.transforms.compare;

import io.dstream.Messages;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Matches the columns of two tables. Names must be exact, since a change of letter case is a change. */
final class SchemaDifferences {
    private SchemaDifferences() {}

    /** Returns the names that both have, in the order of the first. */
    static List<String> sharedNames(Schema first, Schema second) {
        return first.names().stream()
                .filter(Set.copyOf(second.names())::contains)
                .toList();
    }

    /** Returns a sentence for each difference. */
    static List<String> between(Schema left, Schema right, boolean strict) {
        List<String> sentences = new ArrayList<>(onlyIn(left, right, "left"));
        sentences.addAll(onlyIn(right, left, "right"));
        if (!strict) {
            return sentences;
        }
        List<String> leftOrder = sharedNames(left, right);
        List<String> rightOrder = sharedNames(right, left);
        for (String name : leftOrder) {
            Type leftType = left.field(name).type();
            Type rightType = right.field(name).type();
            if (!leftType.equals(rightType)) {
                sentences.add("Column " + Messages.quote(name) + " is " + leftType + " on the left and " + rightType
                        + " on the right.");
            }
        }
        if (!leftOrder.equals(rightOrder)) {
            sentences.add("The order of the columns is " + Messages.list(leftOrder) + " on the left and "
                    + Messages.list(rightOrder) + " on the right.");
        }
        return sentences;
    }

    private static List<String> onlyIn(Schema schema, Schema other, String side) {
        Set<String> otherNames = Set.copyOf(other.names());
        return schema.names().stream()
                .filter(name -> !otherNames.contains(name))
                .map(name -> "Column " + Messages.quote(name) + " is only on the " + side + ".")
                .toList();
    }
}
