package io.dstream.spi;

import io.dstream.DstreamException;
import io.dstream.DstreamException.Kind;
import io.dstream.Place;
import io.dstream.Remedy;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The words of an error or a notice, and what it is about as data.
 *
 * @param parts pieces of text, and the {@link Remedy remedies} between them
 * @param kind what went wrong, if that is more than the class of the exception tells
 * @param column the column that it is about
 * @param value the value, name or expression that is at fault, as it was given
 * @param candidates the names that would have been valid in place of an unknown one
 * @param place where in the data it lies
 */
public record Diagnostic(
        List<Serializable> parts,
        @Nullable Kind kind,
        @Nullable String column,
        @Nullable String value,
        List<String> candidates,
        @Nullable Place place)
        implements Serializable {
    /** The diagnostic that says nothing. */
    public static final Diagnostic NONE = of();

    /** Hears notices before they are worded. A listener of plain text hears the wording for Java. */
    public interface Listener extends Consumer<String> {
        /** Hears a notice. */
        void hear(Diagnostic notice);

        @Override
        default void accept(String notice) {
            hear(of(notice));
        }
    }

    /**
     * Joins parts in order. A {@link Remedy} is worded later. Another diagnostic, or that of a {@link DstreamException},
     * brings its data along, the first winning. Anything else is text.
     */
    public static Diagnostic of(Object... parts) {
        List<Serializable> joined = new ArrayList<>();
        Diagnostic data = new Diagnostic(List.of(), null, null, null, List.of(), null);
        for (Object given : parts) {
            Object part = given instanceof DstreamException failure ? failure.diagnostic() : given;
            if (part instanceof Diagnostic inner) {
                joined.addAll(inner.parts);
                data = data.orElse(inner);
            } else if (part instanceof Remedy remedy) {
                joined.add(remedy);
            } else if (!part.toString().isEmpty()) {
                joined.add(part.toString());
            }
        }
        return new Diagnostic(List.copyOf(joined), data.kind, data.column, data.value, data.candidates, data.place);
    }

    private Diagnostic orElse(Diagnostic other) {
        return new Diagnostic(
                parts,
                kind == null ? other.kind : kind,
                column == null ? other.column : column,
                value == null ? other.value : value,
                candidates.isEmpty() ? other.candidates : candidates,
                place == null ? other.place : place);
    }

    /** Returns this diagnostic with a kind. */
    public Diagnostic as(Kind other) {
        return new Diagnostic(parts, other, column, value, candidates, place);
    }

    /** Returns this diagnostic about a column. */
    public Diagnostic inColumn(String name) {
        return new Diagnostic(parts, kind, name, value, candidates, place);
    }

    /** Returns this diagnostic about a value, a name or an expression. */
    public Diagnostic about(String given) {
        return new Diagnostic(parts, kind, column, given, candidates, place);
    }

    /** Returns this diagnostic with the names that would have been valid. */
    public Diagnostic among(List<String> names) {
        return new Diagnostic(parts, kind, column, value, List.copyOf(names), place);
    }

    /** Returns this diagnostic at a place. */
    public Diagnostic at(Place other) {
        return new Diagnostic(parts, kind, column, value, candidates, other);
    }

    /** Tells whether it has no words. */
    public boolean isEmpty() {
        return parts.isEmpty();
    }

    /** Returns the options that it points to, in order. */
    public List<Remedy> remedies() {
        return parts.stream()
                .filter(Remedy.class::isInstance)
                .map(Remedy.class::cast)
                .toList();
    }

    /** Gives it as a notice to a listener, such as that of the settings. */
    public void sendTo(Consumer<String> listener) {
        if (listener instanceof Listener own) {
            own.hear(this);
        } else {
            listener.accept(toString());
        }
    }

    /** Returns the words for the command, with each remedy as a flag. */
    public String withFlags() {
        return word(true);
    }

    /** Returns the words for Java, with each remedy as a method. */
    @Override
    public String toString() {
        return word(false);
    }

    private String word(boolean flags) {
        StringBuilder text = new StringBuilder();
        for (Serializable part : parts) {
            text.append(flags && part instanceof Remedy remedy ? remedy.flag() : part);
        }
        return text.toString();
    }
}
