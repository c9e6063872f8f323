package io.dstream.transforms.internal.function.scalar.text;

/** Finds the matches of a regular expression in one range of UTF-8 after another. All positions are those of bytes. */
interface RegexSearch {
    void begin(byte[] text, int from, int to);

    /** Finds the first match that starts at a position or later. The position is not before the end of the last match. */
    boolean find(int from);

    /** Returns where a group of the last match starts, or -1 if it took no part. Group 0 is the whole. */
    int start(int group);

    int end(int group);
}
