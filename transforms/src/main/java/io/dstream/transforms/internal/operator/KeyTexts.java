package io.dstream.transforms.internal.operator;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.function.bind.ExprSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads keys that may be columns or formulas. The name of a column always wins. */
public final class KeyTexts {
    private KeyTexts() {}

    /** Returns the keys that some texts list, with the columns that selectors pick in their place. */
    public static List<String> expand(List<String> texts, Schema input) {
        List<String> keys = new ArrayList<>();
        for (String text : texts) {
            keys.addAll(split(text, input));
        }
        return ColumnSelectors.expandAmongFormulas(input, keys);
    }

    /** Returns the keys that a text lists with commas, of which one may end it. */
    public static List<String> split(String text, Schema input) {
        if (input.find(text) >= 0 || ColumnSelectors.ownsCommas(text)) {
            return List.of(text);
        }
        String listed = text.endsWith(",") ? text.substring(0, text.length() - 1) : text;
        List<String> names = Stream.of(listed.split(",", -1)).map(String::strip).toList();
        return names.stream().allMatch(name -> input.find(name) >= 0) ? names : splitList(listed);
    }

    /** Splits at the commas outside brackets and quotes. */
    public static List<String> splitList(String text) {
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

    /** Returns the formula that a key spells, or null if it is a column, a selector, or more likely a misspelt name. */
    public static @Nullable Expr formula(String key, Schema input) {
        if (input.find(key) >= 0
                || (ColumnSelectors.isSelector(input, key) && !ColumnSelectors.isFormula(input, key))) {
            return null;
        }
        boolean hasCall = key.matches("(?s).*\\w\\(.*");
        try {
            Expr formula = Expr.parse(key);
            return hasCall || ExprSearch.anyName(formula, name -> input.find(name) >= 0) ? formula : null;
        } catch (PlanException malformed) {
            if (hasCall) {
                throw malformed;
            }
            return null;
        }
    }
}
