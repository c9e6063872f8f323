package io.dstream.benchmarks;

import java.util.Random;

/** What a seed makes of a data set. Seed 0 gives the standard one; any other also changes its key counts and skew. */
final class Variation {
    // Random's first values are alike for neighbouring seeds, unless those are spread out.
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final long seed;
    private final Random choices;

    Variation(long seed) {
        this.seed = seed;
        this.choices = random(0);
    }

    /** Gives one of several independent sequences. Random's algorithm is fixed by its specification. */
    Random random(int sequence) {
        return new Random(seed * GOLDEN_RATIO + sequence);
    }

    /** Gives from half to twice the standard count, and at least 1. */
    int count(long standard) {
        double factor = seed == 0 ? 1 : StrictMath.pow(2, 2 * choices.nextDouble() - 1);
        return Math.toIntExact(Math.max(1, Math.round(standard * factor)));
    }

    /** Gives the standard skew of {@link KeyDistribution}, or up to 1 more. */
    double skew(double standard) {
        return seed == 0 ? standard : standard + choices.nextDouble();
    }
}
