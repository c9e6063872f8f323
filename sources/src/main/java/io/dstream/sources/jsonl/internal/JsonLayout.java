package io.dstream.sources.jsonl.internal;

/** How the objects that are rows lie in a file. */
enum JsonLayout {
    /** One on each line. */
    LINES,
    /** One after another, with line breaks anywhere. */
    SEQUENCE,
    /** In an array, or in one array after another. */
    ARRAY
}
