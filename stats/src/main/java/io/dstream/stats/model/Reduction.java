package io.dstream.stats.model;

import io.dstream.stats.internal.replay.Scores;
import io.dstream.transforms.step.InputAwareStep;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * A fitted {@link Pca}, {@link Sir} or {@link Doc} as a step that appends each row's score along each direction, which is null if
 * the row lacks a value. Like a {@link Predictor}, it repeats the learnt steps that came before its fit. Immutable.
 */
public interface Reduction extends InputAwareStep {
    /** Reads what {@link #save} wrote. */
    static Reduction load(Path file) {
        return Scores.read(Scores.FORMAT.read(file));
    }

    /** Reads the same from a stream, such as a resource, under a name for messages. The stream is not closed. */
    static Reduction load(InputStream stream, String name) {
        return Scores.read(Scores.FORMAT.read(stream, name));
    }

    /** Writes the directions as versioned JSON, and leaves the stream open. */
    void save(OutputStream out) throws IOException;

    /** Returns the step that gives only the first scores. */
    Reduction first(int count);

    /** Returns this step for rows that have been through the learnt steps elsewhere, so that it repeats none. */
    Reduction forPreparedRows();

    /** Returns this step for rows that have not, so that it repeats the steps even if the rows look prepared. */
    Reduction forRawRows();
}
