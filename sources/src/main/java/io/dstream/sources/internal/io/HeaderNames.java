package io.dstream.sources.internal.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each column a name of its own. */
public final class HeaderNames {
    private HeaderNames() {}

    /** A blank name becomes {@code column_N}, and a repeated one gets the first suffix that no other name has. */
    public static List<String> unique(List<String> written) {
        Set<String> taken = new HashSet<>(written);
        Set<String> seen = new HashSet<>();
        Map<String, Integer> lastSuffixes = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String text : written) {
            String base = text.isBlank() ? "column_" + (names.size() + 1) : text;
            String name = base;
            boolean isFree = text.isBlank() ? taken.add(base) : seen.add(base);
            while (!isFree) {
                name = base + "_" + lastSuffixes.merge(base, 2, (last, first) -> last + 1);
                isFree = taken.add(name);
            }
            names.add(name);
        }
        return List.copyOf(names);
    }
}
