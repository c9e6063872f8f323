package io.dstream.sources.csv;

import io.dstream.sources.inference.DigitTally;

/** The sizes of all the numbers of a column. Taking them is slow, so it waits until some value has shown the need. */
final class Measures {
    final DigitTally underPoint = new DigitTally();
    final DigitTally underComma = new DigitTally();

    private int shortest = Integer.MAX_VALUE;
    private int longest;

    void addLength(int length) {
        shortest = Math.min(shortest, length);
        longest = Math.max(longest, length);
    }

    void add(Measures other) {
        underPoint.add(other.underPoint);
        underComma.add(other.underComma);
        shortest = Math.min(shortest, other.shortest);
        longest = Math.max(longest, other.longest);
    }

    boolean areOfOneLength() {
        return shortest == longest;
    }
}
