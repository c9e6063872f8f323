package io.dstream.sources.internal.io;

import io.dstream.Place;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;

/** Words what is wrong with a whole file or folder. */
public final class FileDiagnostic {
    private FileDiagnostic() {}

    /** Returns the words that start with a path or a name, which is also their place. */
    public static Diagnostic of(Object file, Object... rest) {
        return Diagnostic.of(Messages.visible(file.toString()), Diagnostic.of(rest))
                .at(Place.of(file.toString()));
    }
}
