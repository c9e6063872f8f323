package io.dstream.transforms.group;

import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import java.util.ArrayList;
import java.util.List;

/** Reads the keys of groups. Each is a column, several with commas, {@code NAME = EXPR}, or a call such as {@code year(t)}. */
public final class GroupKeys {
    private GroupKeys() {}

    /** Returns the keys of the input's segments, followed by the others. */
    public static List<Assignment> withThoseOfSegments(List<String> texts, Schema input) {
        List<Assignment> keys = new ArrayList<>();
        for (String name : input.segmentKeys()) {
            keys.add(new Assignment(name, Expr.col(name)));
        }
        for (String text : texts) {
            for (String part : input.find(text) >= 0 ? List.of(text) : splitList(text)) {
                addKey(part, input, keys);
            }
        }
        return keys;
    }

    private static void addKey(String text, Schema input, List<Assignment> keys) {
        boolean isName = input.find(text) >= 0;
        if (!isName
                && text.contains("=")
                && !text.substring(0, text.indexOf('=')).contains("(")) {
            keys.add(Assignment.parse(text));
        } else if (!isName && text.contains("(")) {
            keys.add(new Assignment(text, Expr.parse(text)));
        } else {
            String name = input.field(text).name();
            Assignment key = new Assignment(name, Expr.col(name));
            if (keys.stream().noneMatch(other -> other.toString().equals(key.toString()))) {
                keys.add(key);
            }
        }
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
