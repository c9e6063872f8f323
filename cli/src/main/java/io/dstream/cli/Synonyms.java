package io.dstream.cli;

import java.util.Locale;

/** What to type here for the words of SQL, Polars, pandas and Miller. Each method returns nothing for other words. */
final class Synonyms {
    private static final String TOP_OF_GROUPS = "For the top of each group: sort COL:desc then head 3 --by KEY";
    private static final String DESCENDING = "To sort downward, write COL:desc.";
    private static final String OTHER_KEY = "For keys with different names, write --on LEFT --right-on RIGHT.";

    private Synonyms() {}

    static String insteadOfStep(String name) {
        return switch (name) {
            case "group", "group-by", "groupby", "agg", "summarize", "summarise", "stats1" ->
                "Write aggregate 'n = count()' 'm = mean(COL)' --by KEY.";
            case "count-distinct", "value-counts", "freq" -> "Write count --by COL.";
            case "top", "top-k" -> "Write sort COL:desc then head N. " + TOP_OF_GROUPS;
            case "left-join", "inner-join", "merge" -> "Write join FILE --on KEY --how left, or another kind.";
            case "order", "arrange", "sort-by" -> "Write sort COL, or sort COL:desc.";
            case "with-columns", "put", "assign" -> "Write mutate 'NAME = EXPR'.";
            case "lm", "ols", "fit", "regress" -> "Write glm 'y ~ x'.";
            case "from", "load", "scan", "cat" -> "Write read FILE.";
            case "to", "save", "export", "copy" -> "Write write FILE, whose extension gives the format.";
            case "summary", "stats" -> "Write describe.";
            case "unique", "uniq" -> "Write distinct.";
            case "having" -> "Write filter.";
            case "cut" -> "Write select.";
            case "cast" -> "Write convert COL=TYPE.";
            case "union", "concat" -> "Write stack FILE.";
            case "melt" -> "Write unpivot.";
            case "explode", "unnest" -> "Write ungroup for lists, or flatten for records.";
            default -> "";
        };
    }

    static String insteadOfArgument(String step, String before, String word) {
        return switch (step + " " + word.toLowerCase(Locale.ROOT)) {
            case "head -g", "tail --by" -> TOP_OF_GROUPS;
            case "sort --desc", "sort --descending", "sort --reverse", "sort -r", "sort -nr" -> DESCENDING;
            case "join outer" -> "An outer join is --how full.";
            case "join --left-on" -> OTHER_KEY;
            case "glm logistic", "glm logit" -> "A logistic regression is --family binomial.";
            case "window --order-by" -> "A window takes the rows as they come, so sort them first.";
            default -> insteadOfForm(step, before, word);
        };
    }

    private static String insteadOfForm(String step, String before, String word) {
        if (step.equals("sort") && word.startsWith("-") && !word.startsWith("--")) {
            return DESCENDING;
        }
        boolean pairsKeys = step.endsWith("join") || (step.equals("assert") && before.equals("--on"));
        if (pairsKeys && word.contains("=")) {
            return OTHER_KEY;
        }
        if (step.equals("select") && word.contains("=")) {
            return "To compute a column here, write 'EXPR as NAME'.";
        }
        return switch (word) {
            case "--sep", "--separator", "--delim", "--ifs" -> "The separator of fields is --delimiter.";
            case "--header" -> "The first row is the header, unless you say --no-header.";
            case "-o", "--out", "--output" -> "To save the result, end with: then write FILE";
            default -> "";
        };
    }
}
