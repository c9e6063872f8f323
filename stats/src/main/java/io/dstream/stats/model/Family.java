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
    GAMMA,
    /** Shares, with or without their trials, whose dispersion is estimated. */
    QUASIBINOMIAL,
    /** Counts whose variance is an estimated multiple of their mean. */
    QUASIPOISSON,
    /** Counts whose variance is {@code mean + mean * mean / theta}, where theta is estimated by maximum likelihood. */
    NEGATIVE_BINOMIAL;

    /** Returns the family with a name such as {@code binomial}, in any letter case. */
    public static Family parse(String name) {
        return EnumNames.parse("family", name, values());
    }

    /** Returns the links that it takes, the default first. */
    List<Link> links() {
        return switch (this) {
            case GAUSSIAN -> List.of(Link.IDENTITY);
            case BINOMIAL, QUASIBINOMIAL -> List.of(Link.LOGIT, Link.PROBIT, Link.CLOGLOG);
            case POISSON, QUASIPOISSON, NEGATIVE_BINOMIAL -> List.of(Link.LOG);
            case GAMMA -> List.of(Link.INVERSE, Link.LOG);
        };
    }

    boolean estimatesDispersion() {
        return this == GAUSSIAN || this == GAMMA || this == QUASIBINOMIAL || this == QUASIPOISSON;
    }

    boolean takesLevels() {
        return this == BINOMIAL || this == QUASIBINOMIAL;
    }

    ValueDomain responses() {
        return switch (this) {
            case GAUSSIAN -> ValueDomain.FINITE;
            case BINOMIAL, QUASIBINOMIAL ->
                new ValueDomain(
                        0,
                        1,
                        false,
                        "A binomial response must be from 0 to 1. For counts, fit I(successes / trials) with the trials as weights.");
            case POISSON, QUASIPOISSON, NEGATIVE_BINOMIAL ->
                ValueDomain.from(0, "A " + this + " response must be finite and not negative.");
            case GAMMA -> ValueDomain.from(Double.MIN_VALUE, "A gamma response must be finite and above zero.");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
