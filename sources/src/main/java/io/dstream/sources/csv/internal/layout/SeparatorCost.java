package io.dstream.sources.csv.internal.layout;

/** The cost of a separator that nobody named: of its being unusual, and of the other separators that it leaves in the text. */
final class SeparatorCost {
    /** Settles ties: for more typed columns, then for more columns, then for the earlier separator. */
    private static final double TIE = 1e-3;

    private static final double MOST = 0.5;
    private static final int WIDE = 30;

    private SeparatorCost() {}

    static double cost(LayoutSample sample, TableBody body) {
        SampledLine top = body.top;
        double cost = top.fields() == 1 ? LayoutCosts.ONE_COLUMN : 0;
        for (int index = 0; index < LayoutSample.SEPARATORS.length(); index++) {
            String other = LayoutSample.SEPARATORS.substring(index, index + 1);
            if (other.equals(sample.separator()) || !top.holds(other)) {
                continue;
            }
            if (top.fields() == 1 || (sample.isWhitespace() && !body.isPadded())) {
                cost += LayoutCosts.UNSPLIT_TOP;
            } else {
                // A space after it makes it punctuation, and a tab is hardly ever part of a value.
                double weight = top.holds(other + " ") ? 0.75 : other.equals("\t") ? 1.25 : 1;
                cost += weight
                        * (LayoutCosts.OTHER_SEPARATOR_IN_TOP
                                + body.shareHolding(other) * LayoutCosts.OTHER_SEPARATOR_IN_ROWS);
            }
        }
        for (SampledField token : top.tokens()) {
            if (!token.isQuoted && token.text.startsWith("\"") && top.fields() > 1) {
                cost += LayoutCosts.SPLIT_QUOTES;
                break;
            }
        }
        if (top.fields() == 1
                && (body.shareHolding("\t") > MOST || (top.holds("  ") && body.shareHolding("  ") > MOST))) {
            cost += LayoutCosts.UNSPLIT_ALIGNED;
        }
        return cost + (sample.isWhitespace() ? costOfSpaces(body) : 0);
    }

    private static double costOfSpaces(TableBody body) {
        if (body.isPadded() && (body.top.isPadded() || body.typedColumns > 0)) {
            return LayoutCosts.ALIGNED_SPACES;
        }
        if (body.top.token(0).isQuoted) {
            return LayoutCosts.ALIGNED_SPACES;
        }
        int phrases = body.top.fields() == 2 ? 1 : 0;
        for (ColumnProfile column : body.columns) {
            phrases += column.isConstantText() ? 2 : 0;
        }
        return LayoutCosts.SINGLE_SPACES
                + (body.typedColumns < 2 ? phrases * LayoutCosts.WORD_AND_NUMBER : 0)
                + (body.misfitShare > 0 ? LayoutCosts.RAGGED : 0);
    }

    /** Returns a cost too small to do anything but settle a tie. */
    static double tieBreak(LayoutSample sample, TableBody body) {
        int rank = sample.isWhitespace() ? 0 : LayoutSample.SEPARATORS.indexOf(sample.separator()) + 1;
        double narrowness = sample.isWhitespace() ? 0 : WIDE - Math.min(body.top.fields(), WIDE);
        return TIE * (WIDE - Math.min(body.typedColumns, WIDE) + (narrowness + rank / (double) WIDE) / WIDE);
    }
}
