package io.dstream.transforms.internal.operator.compare.equality;

/** What a faithful copy of a table may change, and strict types refuse. */
public enum Leniency {
    LETTER_CASE("names in another letter case"),
    MIDNIGHT("a date and its midnight"),
    BOOL("a bool and 0 or 1"),
    FLOAT32("a float32 and how it prints"),
    TEXT("text and the value that it spells");

    private final String words;

    Leniency(String words) {
        this.words = words;
    }

    @Override
    public String toString() {
        return words;
    }
}
