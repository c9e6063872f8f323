package io.dstream.transforms.eval;

/** Tells aggregates from the functions of one row. */
public final class AggregateNames {
    private AggregateNames() {}

    /** Tells whether a name in lower case is that of an aggregate. */
    public static boolean contains(String name) {
        return AggregateFunctions.names().contains(name);
    }
}
