package io.dstream.sources.csv.internal.layout;

import io.dstream.sources.csv.internal.layout.LayoutConstraints.Header;
import io.dstream.sources.csv.internal.layout.TableLayout.Head;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists the candidate layouts of samples and keeps the cheapest. The cost of a candidate is the sum of those of its
 * separator, preamble, top line, units and rows, all on the scale of {@link LayoutCosts}.
 */
public final class LayoutChooser {
    private static final int MAX_PREAMBLE = 60;
    private static final int MAX_UNIT_LINES = 3;

    private final LayoutConstraints constraints;

    /** The cheapest layout of each sample that has one. */
    private final List<TableLayout> finalists = new ArrayList<>();

    private @Nullable TableLayout best;
    private @Nullable TableLayout bestOfSample;

    public LayoutChooser(LayoutConstraints constraints) {
        this.constraints = constraints;
    }

    /** Weighs the layouts of a sample, among them those of one column if the sample is the one to fall back on. */
    public void consider(LayoutSample sample, boolean mayBeOneColumn) {
        bestOfSample = null;
        List<? extends SampledLine> lines = sample.lines();
        int unmarked = 0;
        for (int top = 0; top < lines.size() && unmarked <= MAX_PREAMBLE && !isSettled(); top++) {
            if ((mayBeOneColumn || lines.get(top).fields() > 1) && (top == 0 || mayStartTable(lines, top))) {
                considerTop(sample, top);
            }
            unmarked += lines.get(top).isMarked() ? 0 : 1;
            if (constraints.top() || (constraints.header() == Header.ABSENT && unmarked > 0)) {
                break;
            }
        }
        if (bestOfSample != null) {
            finalists.add(bestOfSample);
        }
    }

    /** Spares the work on lines that are just like the one above, or that head nothing. */
    private static boolean mayStartTable(List<? extends SampledLine> lines, int top) {
        SampledLine line = lines.get(top);
        SampledLine above = lines.get(top - 1);
        if (!line.isSound() || (line.fields() > 1 && line.filled() < 2) || (line.isMarked() && line.fields() == 1)) {
            return false;
        }
        if (top == lines.size() - 1) {
            return lines.get(0).isMarked() && above.isMarked() && !line.isMarked();
        }
        SampledLine below = lines.get(top + 1);
        if (below.isPlainComment() || (!below.fitsUnder(line, 0) && !below.fitsUnder(line, 1))) {
            return false;
        }
        return line.followsEmptyRow()
                || above.isMarked()
                || above.reach() < line.reach()
                || line.readsAsNames()
                || line.countValues() < below.countValues()
                || (line.countValues() == 0
                        && (above.fields() != line.fields() || above.countValues() > 0 || top == 1));
    }

    private void considerTop(LayoutSample sample, int top) {
        SampledLine line = sample.lines().get(top);
        if (!line.isSound()) {
            offer(new TableLayout(
                    sample,
                    top,
                    constraints.header() == Header.ABSENT ? Head.ROW : Head.NAMES,
                    0,
                    true,
                    LayoutCosts.BROKEN_TOP));
            return;
        }
        if (!constraints.rowNames() || constraints.header() == Header.ABSENT) {
            TableBody body = new TableBody(sample.lines(), top, 0);
            considerBody(sample, top, body);
            if (body.misfitShare == 0 || constraints.header() == Header.ABSENT) {
                return;
            }
        }
        TableBody named = new TableBody(sample.lines(), top, 1);
        double cost = constraints.rowNames() ? 0 : RowNames.cost(sample, named);
        if (cost < LayoutCosts.NEVER) {
            Head head = cost == LayoutCosts.BARE_ROW_NAMES ? Head.OVER_BARE_ROW_NAMES : Head.OVER_ROW_NAMES;
            cost += new PreambleCost(sample, top, named, new TopLineCost(named).isProven()).aboveHeader();
            offer(new TableLayout(
                    sample,
                    top,
                    head,
                    0,
                    named.misfitShare > 0,
                    cost + costOfSeparator(sample, named) + named.cost(0)));
        }
    }

    private void considerBody(LayoutSample sample, int top, TableBody body) {
        TopLineCost line = new TopLineCost(body);
        PreambleCost preamble = new PreambleCost(sample, top, body, line.isProven());
        boolean isRagged = body.misfitShare > 0;
        boolean isOpen = constraints.header() == Header.UNKNOWN;
        boolean isComment = body.top.isPlainComment()
                && (body.top.fields() == 1 || (body.typedColumns == 0 && body.top.isPadded() != body.isPadded()));
        double common =
                costOfSeparator(sample, body) + line.costOfBlanks() + (isComment ? LayoutCosts.COMMENT_AS_HEADER : 0);
        // Below a preamble, a line that looks like a row is one, or else the preamble is wrong.
        boolean isRow = isOpen && top > 0 && line.costAsRow() < line.costAsHeader();
        if (constraints.header() != Header.ABSENT && !isRow) {
            Head head = line.asHeader();
            head = head == Head.DOUBTFUL_NAMES && !isOpen ? Head.NAMES : head;
            double cost = common + preamble.aboveHeader() + (isOpen ? line.costAsHeader() : 0);
            offer(new TableLayout(sample, top, head, 0, isRagged, cost + body.cost(0)));
            if (mayBeUnits(sample, top, body, 1) && SpanningNames.areAbove(body)) {
                offer(new TableLayout(
                        sample, top, Head.SPANNING_NAMES, 1, isRagged, cost + LayoutCosts.UNITS + body.cost(1)));
            }
            for (int units = 1; units <= MAX_UNIT_LINES && mayBeUnits(sample, top, body, units); units++) {
                cost += UnitsCost.cost(body.rows.get(units - 1), body);
                offer(new TableLayout(sample, top, head, units, isRagged, cost + body.cost(units)));
            }
        }
        if (constraints.header() != Header.PRESENT) {
            double cost = common + preamble.aboveRow() + (isOpen ? line.costAsRow() : 0);
            offer(new TableLayout(sample, top, Head.ROW, 0, isRagged, cost + body.cost(0)));
        }
    }

    /** Tells whether the last of some lines straight below the header has only text where the rows have values. */
    private boolean mayBeUnits(LayoutSample sample, int top, TableBody body, int count) {
        if (constraints.allRows() || count >= body.rows.size()) {
            return false;
        }
        SampledLine line = body.rows.get(count - 1);
        return line.equals(sample.lines().get(top + count))
                && !line.followsEmptyRow()
                && line.countValues() == 0
                && body.countAliens(line, 1) > 0;
    }

    private double costOfSeparator(LayoutSample sample, TableBody body) {
        double oneColumn = body.top.fields() == 1 ? LayoutCosts.ONE_COLUMN : 0;
        return SeparatorCost.tieBreak(sample, body)
                + (constraints.separator() ? oneColumn : SeparatorCost.cost(sample, body));
    }

    private void offer(TableLayout candidate) {
        if (candidate.cost() < (bestOfSample == null ? LayoutCosts.NEVER : bestOfSample.cost())) {
            bestOfSample = candidate;
            best = best == null || candidate.cost() < best.cost() ? candidate : best;
        }
    }

    /** Tells whether the first line starts so good a table that no other candidate could beat it, or come close. */
    public boolean isSettled() {
        return best != null && best.top() == 0 && best.cost() < LayoutCosts.PREAMBLE;
    }

    /** Tells whether the samples so far make no table of several columns, so that spaces are worth a try. */
    public boolean lacksColumns() {
        return best == null || best.width() == 1 || best.isRagged();
    }

    /** Returns the cheapest layout, or null if there has been no sample. */
    public @Nullable TableLayout best() {
        return best;
    }

    /** Returns a layout with another separator that explains the lines nearly as well as the best, if there is one. */
    public @Nullable TableLayout rival() {
        TableLayout chosen = best;
        TableLayout rival = null;
        for (TableLayout other : finalists) {
            if (chosen != null && competes(other, chosen) && (rival == null || other.cost() < rival.cost())) {
                rival = other;
            }
        }
        return rival;
    }

    /** One column of timestamps has spaces too, as has one line of anything. */
    private static boolean competes(TableLayout other, TableLayout chosen) {
        boolean spacesAreText =
                chosen.head() == Head.PROVEN_NAMES || other.sample().lines().size() == 1;
        return other.cost() < chosen.cost() + LayoutCosts.CLOSE
                && other.width() > 1
                && !other.isRagged()
                && !other.sample().separator().equals(chosen.sample().separator())
                && !(other.sample().isWhitespace() && spacesAreText);
    }
}
