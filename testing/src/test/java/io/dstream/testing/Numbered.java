package io.dstream.testing;

import io.dstream.DataFrame;
import java.util.Random;
import java.util.stream.LongStream;

/** Tables that every format can hold. */
final class Numbered {
    private Numbered() {}

    /** Returns rows numbered from 0 in {@code n}, in two halves by {@code k}, with a {@code v} that does not compress. */
    static DataFrame rows(int count, long seed) {
        return DataFrame.builder()
                .add("n", LongStream.range(0, count).toArray())
                .add(
                        "v",
                        new Random(seed)
                                .longs(count, 1_000_000_000_000L, 10_000_000_000_000L)
                                .toArray())
                .add("k", LongStream.range(0, count).map(row -> 2 * row / count).toArray())
                .build();
    }
}
