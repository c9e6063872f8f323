package io.dstream.sources.jsonl.internal;

import io.dstream.spi.Diagnostic;
import java.util.LinkedHashSet;
import java.util.Set;

/** What the converters of one lane share. */
final class JsonConversion {
    final JsonTypes types;
    final JsonValueTraits valueTraits = new JsonValueTraits();

    /** What the values have given cause to say, which the thread that takes the result passes on. */
    final Set<Diagnostic> notices = new LinkedHashSet<>();

    /** The memory that the lists of one line may take. */
    final long listShare;

    /** What is left of that in the current line. */
    long listRoom;

    /** Whether a key or a value has been met that a survey might give another type, or another notice. */
    boolean hasDoubt;

    JsonConversion(JsonTypes types, long listShare) {
        this.types = types;
        this.listShare = listShare;
    }
}
