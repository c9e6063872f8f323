package io.dstream.transforms.internal.operator.compare.report;

import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.compare.Change;
import io.dstream.transforms.compare.ColumnChanges;
import io.dstream.transforms.compare.Difference;
import io.dstream.transforms.compare.EqualReport;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Lays out a report as HTML. Whatever comes from a table passes through {@link #text}, and the page allows no script. */
public final class HtmlReport {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <style>
            :root { color-scheme: light dark; --line: #8884; --dim: #777e88;
              --matched: #2e9e63; --changed: #e09b12; --left_only: #dc4f4f; --right_only: #3b82e0; }
            body { font: 15px/1.45 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1.5rem; }
            h1 { font-size: 1.6rem; margin: 0; }
            h2 { font-size: 1.05rem; margin: 1.8rem 0 .3rem; }
            p { margin: .3rem 0; overflow-wrap: anywhere; }
            .terms { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; margin: .7rem 0; }
            dd { margin: 0; overflow-wrap: anywhere; }
            .dim, th, dt { color: var(--dim); font-weight: normal; }
            .matched { --color: var(--matched); } .changed { --color: var(--changed); }
            .left_only { --color: var(--left_only); } .right_only { --color: var(--right_only); }
            .counts { display: flex; flex-wrap: wrap; gap: .8rem; margin: 1.1rem 0; }
            .counts div { flex: 1 1 8rem; padding: .5rem .9rem; border-left: 4px solid var(--color); background: #8881; }
            .counts strong { display: block; font-size: 1.5rem; }
            table { width: 100%; border-collapse: collapse; }
            th, td { padding: .3rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line); }
            td { overflow-wrap: anywhere; min-width: 4.5rem; unicode-bidi: isolate; }
            .number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
            .bar { width: 40%; vertical-align: middle; }
            .bar div { height: .7rem; min-width: 2px; background: var(--changed); }
            .cells { table-layout: fixed; }
            .value { font: 13px/1.65 ui-monospace, monospace; white-space: pre-wrap; }
            .value.left_only, .value.right_only { background: color-mix(in srgb, var(--color) 10%, transparent); }
            mark { color: inherit; background: color-mix(in srgb, var(--color) 35%, transparent); }
            </style>
            """;

    /** More examples than this are folded away, so that one noisy column does not push the others off the screen. */
    private static final int OPEN_EXAMPLES = 5;

    private final StringBuilder page = new StringBuilder(HEAD);
    private final EqualReport report;
    private final Map<String, Long> changedCells;
    private final String leftName;
    private final String rightName;
    private final Function<Diagnostic, String> wording;

    public HtmlReport(EqualReport report, String leftName, String rightName, Function<Diagnostic, String> wording) {
        this.report = report;
        this.wording = wording;
        this.changedCells = report.changedCells();
        this.leftName = text(leftName);
        this.rightName = text(rightName);
    }

    public String html() {
        addSummary();
        if (!report.columns().isEmpty() && report.matchedRows() + report.changedRows() > 0) {
            addColumns();
        }
        TextReport.examples(report, report.differences().size()).forEach(this::addExamples);
        return page.append("</html>\n").toString();
    }

    private void addSummary() {
        String verdict = report.equal() ? "The tables are equal" : "The tables differ";
        add("<title>%s: %s and %s</title>%n<h1>%1$s</h1>", verdict, leftName, rightName);
        add("<dl class=terms>");
        addTable("Left", leftName, report.leftRows());
        addTable("Right", rightName, report.rightRows());
        TextReport.rules(report.terms()).forEach(rule -> add("<dt>%s<dd>%s", rule.getKey(), text(rule.getValue())));
        add("</dl>");
        add("<div class=counts>");
        addCount("matched", report.matchedRows(), "matched");
        addCount(Change.CHANGED.toString(), report.changedRows(), "changed");
        addCount(Change.LEFT_ONLY.toString(), report.leftOnlyRows(), "only on the left");
        addCount(Change.RIGHT_ONLY.toString(), report.rightOnlyRows(), "only on the right");
        add("</div>");
        TextReport.remarks(report, wording).forEach(sentence -> add("<p>%s</p>", text(sentence)));
    }

    private void addTable(String side, String name, long rows) {
        add("<dt>%s<dd>%s <span class=dim>(%,d %s)</span>", side, name, rows, rows(rows));
    }

    private void addCount(String style, long rows, String label) {
        add("<div class=%s><strong>%,d</strong> %s %s</div>", style, rows, rows(rows), label);
    }

    private static String rows(long count) {
        return count == 1 ? "row" : "rows";
    }

    private void addColumns() {
        long most = report.columns().stream()
                .mapToLong(ColumnChanges::changedCells)
                .max()
                .orElseThrow();
        add("<h2>Changed cells by column</h2>%n<table>");
        add(
                "<tr><th>Column<th><th class=number>Cells<th class=number>Of paired rows<th class=number>Largest difference");
        for (ColumnChanges column : report.columns()) {
            long cells = column.changedCells();
            double percent = 100.0 * cells / (report.matchedRows() + report.changedRows());
            BigDecimal largest = column.largestDifference();
            add("<tr%s><td>%s<td class=bar>", cells == 0 ? " class=dim" : "", text(column.name()));
            if (cells > 0) {
                add("<div style=\"width: %.1f%%\"></div>", 100.0 * cells / most);
            }
            add("<td class=number>%,d<td class=number>", cells);
            add(cells > 0 && percent < 0.01 ? "&lt; 0.01%%" : "%.2f%%", percent);
            add("<td class=number>%s", largest == null ? "" : TextReport.number(largest));
        }
        add("</table>");
    }

    private void addExamples(List<Difference> examples) {
        Difference first = examples.get(0);
        boolean areCells = first.change() == Change.CHANGED;
        long all = switch (first.change()) {
            case CHANGED -> changedCells.getOrDefault(first.column(), 0L);
            case LEFT_ONLY -> report.leftOnlyRows();
            case RIGHT_ONLY -> report.rightOnlyRows();
        };
        String title = areCells
                ? "Changed in " + text(first.column())
                : "Only on the " + (first.change() == Change.LEFT_ONLY ? Side.LEFT : Side.RIGHT);
        add("<h2>%s <span class=dim>%,d of %,d</span></h2>", title, examples.size(), all);
        String headings = areCells ? "<th>Left<th>Right" : "<th>Row";
        addRows(examples.subList(0, Math.min(OPEN_EXAMPLES, examples.size())), headings);
        if (examples.size() > OPEN_EXAMPLES) {
            add("<details><summary class=dim>%,d more</summary>", examples.size() - OPEN_EXAMPLES);
            addRows(examples.subList(OPEN_EXAMPLES, examples.size()), headings);
            add("</details>");
        }
    }

    private void addRows(List<Difference> differences, String headings) {
        add("<table class=cells>%n<tr><th style=\"width: 24%%\">Where%s", headings);
        for (Difference difference : differences) {
            add(
                    "<tr><td class=value>%s</td>",
                    text(difference.row() > 0 ? "row " + difference.row() : difference.key()));
            if (difference.change() == Change.CHANGED) {
                addValue(Change.LEFT_ONLY, marked(difference.left(), difference.right()));
                addValue(Change.RIGHT_ONLY, marked(difference.right(), difference.left()));
            } else {
                addValue(difference.change(), text(difference.left() + difference.right()));
            }
        }
        add("</table>");
    }

    /** It closes the cell, in which a line end would show. */
    private void addValue(Change style, String html) {
        add("<td class=\"value %s\">%s</td>", style, html);
    }

    /** Highlights what lies between the start and the end that two values share. */
    private static String marked(String value, String other) {
        int[] points = value.codePoints().toArray();
        int[] others = other.codePoints().toArray();
        int start = Math.max(Arrays.mismatch(points, others), 0);
        int end = points.length;
        for (int otherEnd = others.length;
                end > start && otherEnd > start && points[end - 1] == others[otherEnd - 1];
                otherEnd--) {
            end--;
        }
        return text(new String(points, 0, start)) + "<mark>" + text(new String(points, start, end - start)) + "</mark>"
                + text(new String(points, end, points.length - end));
    }

    private void add(String format, Object... values) {
        page.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private static String text(String text) {
        return Messages.visible(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
