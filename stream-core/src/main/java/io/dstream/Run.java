package io.dstream;

import io.dstream.spi.Diagnostic;

/**
 * One try at running a pipeline: what its sources, steps and sink share. Only dstream implements it, and only the
 * caller's thread uses it.
 *
 * <p>A run may start on guessed types. If they prove wrong, it is dropped with its notices, and another starts. So
 * whoever is about to do what cannot be undone calls {@link #confirmGuesses} first.
 */
public interface Run {
    /** Returns the settings. */
    Settings settings();

    /** Has an action done when the run ends, however it does. */
    void atEnd(Runnable cleanUp);

    /** Records that streams of this run are in the hands of code that may reset them. */
    void expectResets();

    /** Tells whether a source may be read more than once, apart from finding its types. */
    boolean mayReset();

    /** Tells the user something, unless this run already has. */
    void notice(Diagnostic notice);

    /** Does the same for a notice that names no option. */
    default void notice(String message) {
        notice(Diagnostic.of(message));
    }

    /** Does something now or, if the run may yet be dropped, once it is certain to stand. */
    void whenConfirmed(Runnable action);

    /** Tells whether the types that the run was planned on may yet prove wrong. */
    boolean reliesOnGuesses();

    /**
     * Makes sure that the run will not be dropped, which is free if the sources have been read to their ends and else
     * takes a pass over them. Call it only once the scans are started, and catch nothing that it throws.
     */
    void confirmGuesses();
}
