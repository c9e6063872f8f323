package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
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
        List<Assignment> keys = new ArrayList<>();
        BitSet named = new BitSet();
        for (String part : parts) {
            if (input.find(part) < 0 && part.chars().anyMatch(letter -> "(=<>%*/+".indexOf(letter) >= 0)) {
                keys.add(
                        part.matches("(?s)[^(<>!=]*=[^=].*")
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

    /** Returns the keys one by one, as they were written. */
    static List<String> split(List<String> texts, Schema input) {
        return texts.stream()
                .flatMap(text -> input.find(text) >= 0 ? Stream.of(text) : splitList(text).stream())
                .toList();
    }

    /** Splits at the commas outside brackets and quotes. */
    private static List<String> splitList(String text) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next == '\'' || next == '"') {
                index = Math.max(index, text.indexOf(next, index + 1));
            } else if (next == ',' && depth == 0) {
                parts.add(text.substring(start, index).strip());
                start = index + 1;
            }
            depth += next == '(' || next == '[' ? 1 : next == ')' || next == ']' ? -1 : 0;
        }
        parts.add(text.substring(start).strip());
        return parts;
    }
}
