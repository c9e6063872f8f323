package io.dstream.transforms.internal.operator.compare.report;

import io.dstream.Remedy;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.compare.ColumnChanges;
import io.dstream.transforms.compare.Difference;
import io.dstream.transforms.compare.DuplicateKeys;
import io.dstream.transforms.compare.EqualReport;
import io.dstream.transforms.compare.Terms;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Words a report. The page shares its sentences. */
public final class TextReport {
    /** Longer numbers get an exponent. */
    private static final int MAX_DIGITS = 40;

    private TextReport() {}

    /** Returns the text, with its remedies worded for Java or for the command. */
    public static String of(EqualReport report, int mostDifferences, Function<Diagnostic, String> wording) {
        List<String> lines = new ArrayList<>();
        lines.add(
                report.equal()
                        ? "The tables are equal: " + Messages.count(report.leftRows(), "row") + "."
                        : "The tables differ.");
        lines.add(term("Left", report.terms().left() + " (" + Messages.count(report.leftRows(), "row") + ")"));
        lines.add(term("Right", report.terms().right() + " (" + Messages.count(report.rightRows(), "row") + ")"));
        rules(report.terms()).forEach(rule -> lines.add(term(rule.getKey(), rule.getValue())));
        lines.addAll(remarks(report, wording));
        if (report.changedRows() + report.leftOnlyRows() + report.rightOnlyRows() > 0) {
            lines.add("Rows: " + report.matchedRows() + " matched, " + report.changedRows() + " changed, "
                    + report.leftOnlyRows() + " only on the left, " + report.rightOnlyRows() + " only on the right.");
        }
        for (ColumnChanges column : report.columns()) {
            BigDecimal largest = column.largestDifference();
            if (column.changedCells() > 0) {
                lines.add("  " + Messages.count(column.changedCells(), "cell") + " changed in "
                        + Messages.quote(column.name()) + (largest == null ? "" : ", by up to " + number(largest)));
            }
        }
        List<List<Difference>> examples = examples(report, mostDifferences);
        if (!examples.isEmpty()) {
            lines.add("Examples, largest first in each column, left against right:");
            examples.forEach(group -> group.forEach(difference -> lines.add("  " + difference)));
        }
        return String.join("\n", lines);
    }

    private static String term(String label, String words) {
        return String.format(Locale.ROOT, "  %-10s %s", label + ":", words);
    }

    /** Returns the terms but for the two tables, each under a label. */
    static List<Map.Entry<String, String>> rules(Terms terms) {
        List<Map.Entry<String, String>> rules = new ArrayList<>();
        rules.add(Map.entry("Paired", terms.pairing()));
        rules.add(
                Map.entry("Tolerance", terms.tolerances().isEmpty() ? "none" : String.join("; ", terms.tolerances())));
        rules.add(Map.entry("Ignored", terms.ignored().isEmpty() ? "no column" : names(terms.ignored())));
        if (terms.strictTypes()) {
            rules.add(Map.entry("Types", "strict"));
        }
        terms.leniencies().forEach(leniency -> rules.add(Map.entry("Allowed", leniency)));
        return rules;
    }

    /** Lists every name, since terms that are cut short are of no use for a sign-off. */
    public static String names(List<String> names) {
        return names.stream().map(Messages::quote).collect(Collectors.joining(", "));
    }

    /** Returns the examples for each column and for the rows on each side only, dealt out in turn up to a total. */
    static List<List<Difference>> examples(EqualReport report, int most) {
        Map<List<Object>, List<Difference>> groups = new LinkedHashMap<>();
        for (Difference example : most == 0 ? List.<Difference>of() : report.examples()) {
            groups.computeIfAbsent(List.of(example.change(), example.column()), first -> new ArrayList<>())
                    .add(example);
        }
        List<List<Difference>> all = List.copyOf(groups.values());
        int[] shown = new int[all.size()];
        Arrays.fill(shown, 1);
        int left = Math.min(most, report.examples().size()) - all.size();
        for (int group = 0; left > 0; group = (group + 1) % all.size()) {
            if (shown[group] < all.get(group).size()) {
                shown[group]++;
                left--;
            }
        }
        return IntStream.range(0, all.size())
                .mapToObj(group -> all.get(group).subList(0, shown[group]))
                .toList();
    }

    /** Returns a sentence for each finding that is not a count of rows or cells. */
    static List<String> remarks(EqualReport report, Function<Diagnostic, String> wording) {
        List<String> sentences = new ArrayList<>(report.schemaDifferences());
        if (report.onlyOrderDiffers()) {
            sentences.add(wording.apply(Diagnostic.of(
                    "The rows are the same, in another order. To allow that, compare in any order (",
                    Remedy.of("any-order", "withAnyOrder"),
                    ") or by key (",
                    Remedy.of("key", "withKey"),
                    ").")));
        }
        sentences.addAll(report.hints());
        if (report.changedBoundaries() > 0) {
            sentences.add("A segment starts on only one side at " + Messages.count(report.changedBoundaries(), "row")
                    + ", first at row " + report.firstChangedBoundary() + ".");
        }
        for (Side side : Side.values()) {
            DuplicateKeys duplicates = side.of(report.leftDuplicates(), report.rightDuplicates());
            if (duplicates.keys() > 0) {
                sentences.add("The " + side + " has " + Messages.count(duplicates.keys(), "duplicate key") + " in "
                        + duplicates.rows() + " rows, first " + duplicates.first() + ".");
            }
        }
        return sentences;
    }

    public static String number(BigDecimal value) {
        String plain = value.toPlainString();
        return plain.length() <= MAX_DIGITS
                ? plain
                : value.round(MathContext.DECIMAL64).stripTrailingZeros().toString();
    }
}
