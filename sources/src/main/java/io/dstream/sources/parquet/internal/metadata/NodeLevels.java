package io.dstream.sources.parquet.internal.metadata;

/**
 * What the levels of an entry say about one node of the schema. Each entry of a leaf has a repetition level, which is the
 * depth of the list that it continues, and a definition level, which counts the optional and repeated nodes above it that
 * are there.
 *
 * @param repetition how many lists the node is in
 * @param present the definition level from which the innermost of them has an element, so that the node has a row
 * @param defined the definition level from which that row is not null
 */
public record NodeLevels(int repetition, int present, int defined) {
    public static final NodeLevels ROOT = new NodeLevels(0, 0, 0);

    public NodeLevels optional() {
        return new NodeLevels(repetition, present, defined + 1);
    }

    public NodeLevels repeated() {
        return new NodeLevels(repetition + 1, defined + 1, defined + 1);
    }

    public boolean startsRow(int repetitionLevel, int definitionLevel) {
        return repetitionLevel <= repetition && definitionLevel >= present;
    }
}
