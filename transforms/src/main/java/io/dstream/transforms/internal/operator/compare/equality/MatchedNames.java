package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Field;
import io.dstream.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Matches names exactly or else, where that leaves just one on each side, in any letter case. */
public final class MatchedNames {
    /** The right's name for each of the left's that has one, in the order of the left. */
    public final Map<String, String> onRight = new LinkedHashMap<>();

    /** The right's columns, under the left's names where they match. */
    public final Schema renamedRight;

    /** Matches the columns of two tables, or the fields of two records. */
    public MatchedNames(Schema left, Schema right) {
        Map<String, List<String>> leftRest = unmatched(left, right);
        Map<String, List<String>> rightRest = unmatched(right, left);
        List<Field> renamed = new ArrayList<>(right.fields());
        Set<String> rightNames = Set.copyOf(right.names());
        for (String name : left.names()) {
            List<String> others = rightRest.getOrDefault(folded(name), List.of());
            if (rightNames.contains(name)) {
                onRight.put(name, name);
            } else if (others.size() == 1 && List.of(name).equals(leftRest.get(folded(name)))) {
                onRight.put(name, others.get(0));
                int position = right.position(others.get(0));
                renamed.set(position, right.field(position).renamed(name));
            }
        }
        renamedRight = Schema.of(renamed);
    }

    private static Map<String, List<String>> unmatched(Schema own, Schema other) {
        Set<String> taken = Set.copyOf(other.names());
        return own.names().stream()
                .filter(name -> !taken.contains(name))
                .collect(Collectors.groupingBy(MatchedNames::folded));
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Returns a side's own name for a column that both have. */
    public String on(Side side, String name) {
        return side.of(name, Objects.requireNonNull(onRight.get(name)));
    }
}
