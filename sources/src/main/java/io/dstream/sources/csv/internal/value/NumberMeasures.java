package io.dstream.sources.csv.internal.value;

import io.dstream.sources.internal.infer.DigitTally;

/** The sizes of all the numbers of a column. Taking them is slow, so it waits until some value has shown the need. */
public final class NumberMeasures {
    public final DigitTally underPoint = new DigitTally();
    public final DigitTally underComma = new DigitTally();

    private int shortest = Integer.MAX_VALUE;
    private int longest;

    void addLength(int length) {
        shortest = Math.min(shortest, length);
        longest = Math.max(longest, length);
    }

    public void add(NumberMeasures other) {
        underPoint.add(other.underPoint);
        underComma.add(other.underComma);
        shortest = Math.min(shortest, other.shortest);
        longest = Math.max(longest, other.longest);
    }

    public boolean areOfOneLength() {
        return shortest == longest;
    }
}
