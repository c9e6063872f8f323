package io.dstream.transforms;

import io.dstream.PlanException;
import io.dstream.transforms.step.ColumnNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Handles the order per column that differences and lags are given. */
final class Orders {
    private static final int MAX_ORDER = 1000;

    private Orders() {}

    /** Returns a copy of the orders of a step, or throws if there is none or one is out of range. */
    static Map<String, Integer> checked(String step, String noun, Map<String, Integer> orders) {
        ColumnNames.atLeastOne(step, List.copyOf(orders.keySet()));
        for (int order : orders.values()) {
            if (order < 1 || order > MAX_ORDER) {
                throw new PlanException(
                        "The order of a " + noun + " must be from 1 to " + MAX_ORDER + ", not " + order + ".");
            }
        }
        return new LinkedHashMap<>(orders);
    }

    static String describe(String step, Map<String, Integer> orders) {
        return orders.entrySet().stream()
                .map(entry -> entry.getKey() + " of order " + entry.getValue())
                .collect(Collectors.joining(", ", step + " ", ""));
    }
}
