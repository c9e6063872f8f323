package io.dstream.benchmarks;

import java.util.Random;
import java.util.stream.IntStream;

/** Draws keys, of which some may be hot. With a skew of 1 all are equally likely; with 4, one in 10,000 has a tenth. */
final class KeyDistribution {
    private final int[] keys;
    private final double skew;
    private final Random random;

    /** The earlier keys are the hotter ones. */
    KeyDistribution(int[] keys, double skew, Random random) {
        this.keys = keys;
        this.skew = skew;
        this.random = random;
    }

    /** Draws from 1 to {@code count}, with the hot keys scattered among them. */
    static KeyDistribution of(int count, double skew, Random random) {
        return new KeyDistribution(shuffled(count, random), skew, random);
    }

    /** Gives the numbers from 1 to {@code count} in a random order. */
    static int[] shuffled(int count, Random random) {
        return shuffle(IntStream.rangeClosed(1, count).toArray(), random);
    }

    static int[] shuffle(int[] keys, Random random) {
        for (int last = keys.length - 1; last > 0; last--) {
            int chosen = random.nextInt(last + 1);
            int key = keys[chosen];
            keys[chosen] = keys[last];
            keys[last] = key;
        }
        return keys;
    }

    int next() {
        return keys[(int) (keys.length * StrictMath.pow(random.nextDouble(), skew))];
    }
}
