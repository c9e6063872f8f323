package io.dstream.stats.model;

import io.dstream.stats.internal.cache.ValueDomain;
import java.util.List;
import java.util.Locale;

/** The distribution of the response of a {@link Glm}. */
public enum Family {
    /** Any numbers: least squares. */
    GAUSSIAN,
    /** 0 or 1, a bool, text with two levels, or a share whose weight is the number of trials: logistic regression. */
    BINOMIAL,
    /** Counts. */
    POISSON,
    /** Positive numbers whose spread grows with their mean. */
    GAMMA;

    /** Returns the family with a name such as {@code binomial}, in any letter case. */
    public static Family parse(String name) {
        return EnumNames.parse("family", name, values());
    }

    /** Returns the links that it takes, the default first. */
    List<Link> links() {
        return switch (this) {
            case GAUSSIAN -> List.of(Link.IDENTITY);
            case BINOMIAL -> List.of(Link.LOGIT);
            case POISSON -> List.of(Link.LOG);
            case GAMMA -> List.of(Link.INVERSE, Link.LOG);
        };
    }

    boolean estimatesDispersion() {
        return this == GAUSSIAN || this == GAMMA;
    }

    ValueDomain responses() {
        return switch (this) {
            case GAUSSIAN -> ValueDomain.FINITE;
            case BINOMIAL ->
                new ValueDomain(
                        0,
                        1,
                        false,
                        "A binomial response must be from 0 to 1. For counts, fit I(successes / trials) with the trials as weights.");
            case POISSON -> ValueDomain.from(0, "A poisson response must be finite and not negative.");
            case GAMMA -> ValueDomain.from(Double.MIN_VALUE, "A gamma response must be finite and above zero.");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
