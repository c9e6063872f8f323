package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.operator.ColumnSelectors;
import io.dstream.transforms.internal.operator.KeyTexts;
import io.dstream.transforms.internal.operator.UserFunctions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Reads the keys of groups. Each is a column, several with commas, {@code NAME = EXPR}, or a formula such as {@code year(t)}. */
public final class GroupKeys {
    private GroupKeys() {}

    /** Returns the keys of the input's segments, followed by the others. A column that is named again counts once. */
    public static List<Assignment> withThoseOfSegments(List<String> texts, Schema input, UserFunctions functions) {
        List<String> parts = new ArrayList<>(input.segmentKeys());
        parts.addAll(split(texts, input));
        return read(parts, true, input, functions);
    }

    /** Reads a list of columns in which only {@code EXPR as NAME} is computed, so that no name is taken for a formula. */
    public static List<Assignment> namesAndAliases(List<String> texts, Schema input, UserFunctions functions) {
        return read(split(texts, input), false, input, functions);
    }

    private static List<Assignment> read(
            List<String> parts, boolean takesBareFormulas, Schema input, UserFunctions functions) {
        List<Assignment> keys = new ArrayList<>();
        BitSet named = new BitSet();
        for (String part : parts) {
            boolean isBareFormula =
                    takesBareFormulas && part.chars().anyMatch(letter -> "(=<>%*/+|:".indexOf(letter) >= 0);
            if (input.find(part) < 0 && (hasAlias(part) || isBareFormula)) {
                keys.add(
                        hasAlias(part) || part.matches("(?s)[^(<>!=]*=[^=].*")
                                ? Assignment.parse(part)
                                : new Assignment(part, Expr.parse(part)));
            } else if (!named.get(input.position(part))) {
                named.set(input.position(part));
                keys.add(new Assignment(
                        input.field(part).name(), Expr.col(input.field(part).name())));
            }
        }
        return functions.resolve(keys);
    }

    /** Tells whether a list has an {@code EXPR as NAME} in it. */
    public static boolean hasAlias(List<String> texts, Schema input) {
        for (String text : texts) {
            if (input.find(text) < 0
                    && KeyTexts.splitList(text).stream().anyMatch(part -> input.find(part) < 0 && hasAlias(part))) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasAlias(String key) {
        return key.matches("(?is).*\\sas\\s+([\\p{L}\\p{M}\\p{N}_]+|\"[^\"]*\")");
    }

    /** Returns the exact names of those keys, and of the segments' keys, that are plain columns. */
    public static List<String> columns(List<String> texts, Schema input) {
        return Stream.concat(input.segmentKeys().stream(), split(texts, input).stream())
                .filter(key -> input.find(key) >= 0)
                .map(key -> input.field(key).name())
                .toList();
    }

    /** Returns the keys one by one, as they were written, but with the columns that selectors pick in their place. */
    static List<String> split(List<String> texts, Schema input) {
        List<String> parts = texts.stream()
                .flatMap(text -> input.find(text) >= 0 || ColumnSelectors.ownsCommas(text)
                        ? Stream.of(text)
                        : KeyTexts.splitList(text).stream())
                .toList();
        return ColumnSelectors.expandAmongFormulas(input, parts);
    }
}
