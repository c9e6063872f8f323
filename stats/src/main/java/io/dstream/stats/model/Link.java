package io.dstream.stats.model;

import java.util.Locale;

/** The function of the mean that the terms of a {@link Glm} add up to. */
public enum Link {
    /** The mean itself. */
    IDENTITY,
    /** The logarithm of the odds. */
    LOGIT,
    /** The logarithm. */
    LOG,
    /** The reciprocal. */
    INVERSE,
    /** The quantile of the normal distribution. */
    PROBIT,
    /** The complementary log-log: {@code log(-log(1 - mean))}. */
    CLOGLOG;

    /** Returns the link with a name such as {@code log}, in any letter case. */
    public static Link parse(String name) {
        return EnumNames.parse("link", name, values());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
