package io.dstream.transforms.internal.operator;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.scalar.text.BoundedRegex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Reads what stands for many columns in a list: {@code temp_*}, {@code /^temp/}, {@code first..last}, {@code :number}, and {@code !x}
 * to take some out. The name of a column is never read so.
 */
public final class ColumnSelectors {
    private static final String RANGE = "..";

    private ColumnSelectors() {}

    public static boolean isSelector(Schema schema, String text) {
        return schema.find(text) < 0
                && (text.startsWith("!")
                        || text.startsWith(":")
                        || isPattern(text)
                        || text.contains(RANGE)
                        || isGlob(text));
    }

    /** Tells whether a text is a single selector, such as {@code /x{1,2}/} or {@code :decimal(9,2)}, and so no list. */
    public static boolean ownsCommas(String text) {
        return text.matches("(?s)!?(/[^/]*/|:\\w+(\\([^)]*\\)|<[^>]*>+))");
    }

    /**
     * Returns a list with each selector replaced by the names that it picks. It skips those that an earlier one picked, and those that
     * are named anywhere in the list, so that {@code *, id} puts one column last.
     */
    public static List<String> expand(Schema schema, List<String> items) {
        return expand(schema, items, false);
    }

    /** Does the same in a list that may hold formulas, so that {@code a*b} is a product. */
    public static List<String> expandAmongFormulas(Schema schema, List<String> items) {
        return expand(schema, items, true);
    }

    private static List<String> expand(Schema schema, List<String> items, boolean allowsFormulas) {
        Set<String> listed = new HashSet<>();
        for (String item : items) {
            listed.add(exactName(schema, item));
        }
        List<String> names = new ArrayList<>();
        for (String item : items) {
            if (!isSelector(schema, item) || (allowsFormulas && isFormula(schema, item))) {
                names.add(item);
            } else if (item.startsWith("!")) {
                Set<String> unwanted = Set.copyOf(pick(schema, item.substring(1)));
                names = names.isEmpty() ? new ArrayList<>(schema.names()) : names;
                names.removeIf(name -> unwanted.contains(exactName(schema, name)));
                if (names.isEmpty()) {
                    throw new PlanException(Messages.quote(item) + " leaves no column in its list.");
                }
                listed.addAll(names);
            } else {
                pick(schema, item).stream().filter(listed::add).forEach(names::add);
            }
        }
        return names;
    }

    /** A star multiplies if it has two sides, and the first starts with a number or a column. */
    static boolean isFormula(Schema schema, String item) {
        if (item.startsWith("!") || item.startsWith(":") || isPattern(item)) {
            return false;
        }
        String first = item.split("[\\s*%.\\[:-]", 2)[0];
        return item.matches("(?s).*[(=<>'\"+/|].*")
                || (item.matches("[^*?]+(\\*[^*?]+)++") && (first.matches("\\d*") || schema.find(first) >= 0));
    }

    private static String exactName(Schema schema, String item) {
        return schema.find(item) < 0 ? item : schema.field(item).name();
    }

    /** Returns at least one name, since a step that is given no columns may take that to mean all. */
    private static List<String> pick(Schema schema, String text) {
        if (!isSelector(schema, text) || text.startsWith("!")) {
            return List.of(schema.field(text).name());
        }
        List<String> names;
        if (text.startsWith(":")) {
            RunContext.relyOnAllTypes();
            Predicate<Type> isWanted = typeTest(text.substring(1));
            names = where(schema, name -> isWanted.test(schema.field(name).type()));
        } else if (isPattern(text)) {
            names = matching(schema, text.substring(1, text.length() - 1));
        } else if (isGlob(text)) {
            names = matching(schema, patternOfGlob(text));
            names = names.isEmpty() ? matching(schema, "(?iu)" + patternOfGlob(text)) : names;
        } else {
            names = range(schema, text);
        }
        if (names.isEmpty()) {
            throw new PlanException(Diagnostic.of("No column matches " + Messages.quote(text) + ". The columns are: "
                            + Messages.list(schema.names()) + ".")
                    .as(PlanException.Kind.UNKNOWN_COLUMN)
                    .inColumn(text)
                    .among(schema.names()));
        }
        return names;
    }

    private static boolean isPattern(String text) {
        return text.length() > 1 && text.startsWith("/") && text.endsWith("/");
    }

    private static boolean isGlob(String text) {
        return text.contains("*") || text.contains("?");
    }

    /** What lies between two stars is matched at its first place only, which is enough, so that nothing backtracks. */
    private static String patternOfGlob(String glob) {
        StringBuilder pattern = new StringBuilder("(?s)^");
        String[] parts = glob.split("\\*", -1);
        for (int index = 0; index < parts.length; index++) {
            String part = Pattern.quote(parts[index]).replace("?", "\\E.\\Q");
            pattern.append(index == 0 ? part : index < parts.length - 1 ? "(?>.*?" + part + ")" : ".*" + part);
        }
        return pattern.append("\\z").toString();
    }

    private static List<String> matching(Schema schema, String pattern) {
        try {
            return where(schema, new BoundedRegex(pattern)::isFoundIn);
        } catch (BoundedRegex.TooManySteps endless) {
            throw new PlanException("The pattern " + Messages.quote(pattern) + " backtracks too much.");
        }
    }

    private static List<String> where(Schema schema, Predicate<String> test) {
        return schema.names().stream().filter(test).toList();
    }

    /** A name may itself end in a point, as {@code No.} does. */
    private static List<String> range(Schema schema, String text) {
        int cut = text.indexOf(RANGE);
        for (int at = cut; at >= 0; at = text.indexOf(RANGE, at + 1)) {
            cut = schema.find(text.substring(0, at)) >= 0 ? at : cut;
        }
        String end = text.substring(cut + RANGE.length());
        int first = cut == 0 ? 0 : schema.position(text.substring(0, cut));
        int last = end.isEmpty() ? schema.size() - 1 : schema.position(end);
        if (last < first) {
            throw new PlanException("The range " + Messages.quote(text) + " runs backward. Swap its ends.");
        }
        return schema.names().subList(first, last + 1);
    }

    /** A bare name covers every unit, size or content of its kind. */
    private static Predicate<Type> typeTest(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "number", "numeric" -> TypeRules::isNumeric;
            case "integer", "int" -> Type::isInteger;
            case "float" -> Type::isFloat;
            case "temporal" -> TypeRules::isTime;
            case "decimal" -> Type::isDecimal;
            case "list" -> TypeRules::isList;
            case "record" -> type -> type.kind() == Type.Kind.RECORD;
            default -> {
                Type named = parseType(name);
                yield name.matches("\\w+") ? type -> type.kind() == named.kind() : named::equals;
            }
        };
    }

    private static Type parseType(String name) {
        try {
            return Type.parse(name);
        } catch (PlanException unknown) {
            throw new PlanException(
                    Diagnostic.of(unknown, " To pick several types, write :number, :integer, :float or :temporal."));
        }
    }
}
