package io.dstream.transforms.internal.plan.tree;

import io.dstream.Source;

/**
 * A guess at the size of a table. The share is kept apart, since a join on a foreign key passes it on to the other table.
 *
 * @param unfiltered the rows that it would have without filters, or NaN if there is no telling
 * @param share the part of those that filters leave
 */
public record RowEstimate(double unfiltered, double share) {
    static final RowEstimate UNKNOWN = new RowEstimate(Double.NaN, 1);

    /** Returns the rows, or {@link Source#UNKNOWN_ROWS}. */
    public long rows() {
        return Double.isNaN(unfiltered) ? Source.UNKNOWN_ROWS : (long) Math.ceil(unfiltered * share);
    }

    public boolean isReduced() {
        return share < 1;
    }

    RowEstimate filtered(double selectivity) {
        return new RowEstimate(unfiltered, share * selectivity);
    }
}
