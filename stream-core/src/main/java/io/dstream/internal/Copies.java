package io.dstream.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Unmodifiable copies of collections with one more item, for the objects that never change. */
public final class Copies {
    private Copies() {}

    public static <E> List<E> plus(List<? extends E> list, E last) {
        List<E> longer = new ArrayList<>(list);
        longer.add(last);
        return Collections.unmodifiableList(longer);
    }

    /** Keeps the order of the entries. */
    public static <K, V> Map<K, V> plus(Map<K, V> map, K key, V value) {
        Map<K, V> larger = new LinkedHashMap<>(map);
        larger.put(key, value);
        return Collections.unmodifiableMap(larger);
    }
}
