package io.dstream;

import java.io.Serializable;

/**
 * Where in the data an error lies.
 *
 * @param input the file or table as messages name it, or empty if the rows came from an earlier step
 * @param line the line of a text file, from 1, or 0 if there is none
 * @param row the row, from 1, or 0 if it is not known
 */
public record Place(String input, long line, long row) implements Serializable {
    /** Returns a whole file or table. */
    public static Place of(String input) {
        return new Place(input, 0, 0);
    }

    /** Returns a line of a text file, from 1. */
    public static Place line(String input, long line) {
        return new Place(input, line, 0);
    }

    /** Returns a row, from 1. */
    public static Place row(String input, long row) {
        return new Place(input, 0, row);
    }
}
