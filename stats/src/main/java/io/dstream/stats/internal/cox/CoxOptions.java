package io.dstream.stats.internal.cox;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that a Cox model has beyond those of every regression.
 *
 * @param start a column or an expression, if rows enter late
 * @param strata the columns whose groups each have a baseline hazard
 * @param isRobust whether the errors are the sandwich ones
 * @param clusters the columns whose groups are independent for those, if rows are not
 * @param hasConcordance whether that is worked out
 */
public record CoxOptions(
        @Nullable String start, List<String> strata, boolean isRobust, List<String> clusters, boolean hasConcordance)
        implements Serializable {
    public static final CoxOptions DEFAULTS = new CoxOptions(null, List.of(), false, List.of(), true);

    public CoxOptions withStart(String column) {
        return new CoxOptions(column, strata, isRobust, clusters, hasConcordance);
    }

    public CoxOptions withStrata(List<String> columns) {
        return new CoxOptions(start, columns, isRobust, clusters, hasConcordance);
    }

    public CoxOptions robust(List<String> columns) {
        return new CoxOptions(start, strata, true, columns, hasConcordance);
    }

    public CoxOptions withoutConcordance() {
        return new CoxOptions(start, strata, isRobust, clusters, false);
    }

    public String describe() {
        return (start == null ? "" : ", start " + start)
                + (strata.isEmpty() ? "" : ", strata " + String.join(", ", strata))
                + (isRobust ? ", robust" : "")
                + (clusters.isEmpty() ? "" : ", cluster " + String.join(", ", clusters));
    }
}
