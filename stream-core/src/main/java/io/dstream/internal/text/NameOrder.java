package io.dstream.internal.text;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Spliterator;
import java.util.TreeMap;

/** Gives a user's map of names an order that is the same in every JVM, which that of {@code Map.of} is not. */
public final class NameOrder {
    private NameOrder() {}

    /** Returns a copy in the map's own order if it defines one, as a linked or sorted map does, and else by name. */
    public static <V> Map<String, V> copyOf(Map<String, V> map) {
        boolean isOrdered = map.entrySet().spliterator().hasCharacteristics(Spliterator.ORDERED);
        return new LinkedHashMap<>(isOrdered ? map : new TreeMap<>(map));
    }
}
