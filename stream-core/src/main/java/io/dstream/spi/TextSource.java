package io.dstream.spi;

import io.dstream.Run;
import io.dstream.Source;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source that infers its types from text. Two files of one table may get different types, since one odd cell makes a
 * column text, so a comparison asks each for the means to read both alike. Columns go by their exact names.
 */
public interface TextSource extends Source {
    /** Returns this source with the outer spaces of text kept in some columns, unless they are the file's layout. */
    TextSource keepingSpacesIn(Set<String> columns);

    /** Returns this source with a column, which must have a {@link #notation}, read as text. */
    TextSource asText(String column);

    /** Returns how a column spells its values, as far as a run knows, or null if it is not from the text. */
    @Nullable
    Notation notation(String column, Run run);
}
