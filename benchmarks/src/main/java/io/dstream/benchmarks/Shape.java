package io.dstream.benchmarks;

import java.util.Locale;
import java.util.Random;

/** A way to save the trips table. The readings are the same in every shape, as far as their digits go. */
enum Shape {
    PLAIN,
    QUOTED,
    CRLF,
    /** As a European spreadsheet saves it: semicolons, decimal commas and CRLF. */
    SEMICOLON,
    SHORT_SEGMENTS,
    GIANT_SEGMENT,
    /** With a ninth column, {@code note}, of a few hundred bytes of free text. */
    LONG_TEXT,
    /** With the decimals carried on to 17 significant digits, as a program prints doubles to lose nothing. */
    LONG_FLOATS,
    /** With the eight columns spread evenly among 492 others. */
    WIDE;

    private static final int LONGEST_TRIP = 399;

    static Shape named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    char separator() {
        return this == SEMICOLON ? ';' : ',';
    }

    char decimalMark() {
        return this == SEMICOLON ? ',' : '.';
    }

    String lineEnd() {
        return this == CRLF || this == SEMICOLON ? "\r\n" : "\n";
    }

    long nextTripLength(Random random) {
        return switch (this) {
            case SHORT_SEGMENTS -> 3;
            case GIANT_SEGMENT -> Long.MAX_VALUE;
            default -> 1 + random.nextInt(LONGEST_TRIP);
        };
    }
}
