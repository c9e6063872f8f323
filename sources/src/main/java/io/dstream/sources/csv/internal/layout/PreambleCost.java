package io.dstream.sources.csv.internal.layout;

import java.util.List;

/** The cost of skipping the lines above a table. The more a line could be its header or one of its rows, the higher. */
final class PreambleCost {
    private static final int WORDS_OF_A_SENTENCE = 6;

    private final LayoutSample sample;
    private final List<? extends SampledLine> lines;
    private final int top;
    private final TableBody body;
    private final int width;

    /** Whether the top line is set apart from the rows by its words or their types. */
    private final boolean isProven;

    /** The lines before this one have an empty row between them and the table. */
    private final int lastGap;

    PreambleCost(LayoutSample sample, int top, TableBody body, boolean isProven) {
        this.sample = sample;
        this.lines = sample.lines();
        this.top = top;
        this.body = body;
        this.width = body.top.fields();
        this.isProven = isProven;
        int gap = top;
        while (gap > 0 && !lines.get(gap).followsEmptyRow()) {
            gap--;
        }
        this.lastGap = body.isDoubleSpaced() ? 0 : gap;
    }

    /** Returns the cost above a header. */
    double aboveHeader() {
        if (top == 0) {
            return 0;
        }
        // Spaces split any prose, so below it they need a header of words and more than one row.
        if (sample.isWhitespace() && !lines.get(top - 1).isMarked() && (!isNames(body.top) || body.rows.size() < 2)) {
            return LayoutCosts.NEVER;
        }
        if (isProven) {
            boolean onlySpacesTell = sample.isWhitespace() && !body.isPadded() && !isSetApart();
            return costOfLines() + (onlySpacesTell ? LayoutCosts.UNPROVEN_SPLIT : 0);
        }
        if (body.typedColumns > 0 && !isSetApart()) {
            return LayoutCosts.NEVER;
        }
        return costOfLines() + costOfSplitting();
    }

    /** Returns the cost above a row. What stands straight above the rows is their header, however short. */
    double aboveRow() {
        if (top == 0) {
            return 0;
        }
        SampledLine above = lines.get(top - 1);
        boolean mayBeHeader = above.filled() > 1 && isNames(above) && !isComment(above) && !isSentence(above);
        boolean mayBeProse = sample.isWhitespace() && !above.isMarked() && 2 * body.typedColumns <= width;
        return isSetApart() && !mayBeHeader && !mayBeProse
                ? costOfLines() + LayoutCosts.NO_HEADER_BELOW_PREAMBLE
                : LayoutCosts.NEVER;
    }

    private boolean isSetApart() {
        return lastGap == top || isComment(lines.get(top - 1));
    }

    private boolean isComment(SampledLine line) {
        return line.isPlainComment() || (line.isMarked() && (line.reach() != body.top.reach() || width == 1));
    }

    /** A title over a table of text looks just like the header of one column of lists, such as {@code red;blue}. */
    private double costOfSplitting() {
        SampledLine above = lines.get(top - 1);
        if (above.fields() > 1 || width == 1 || isComment(above)) {
            return 0;
        }
        double echo = body.echoesTop() ? LayoutCosts.UNPROVEN_SPLIT : 0;
        if (isSetApart()) {
            return echo;
        }
        boolean isOneWord = above.token(0).isOneWord();
        boolean isPair = width == 2 && (isOneWord || body.top.isPadded());
        if (isPair && sample.separator().equals(",")) {
            return LayoutCosts.NEVER;
        }
        // At its dearest it loses to one column, but by so little that it gets a notice.
        double most = LayoutCosts.ONE_COLUMN + LayoutCosts.CLOSE / 2 - (isOneWord ? LayoutCosts.ONE_WORD_TITLE : 0);
        double separators = body.rows.size() * (width - 1.0);
        return echo + (isPair ? most : Math.max(0, Math.min(most, LayoutCosts.UNPROVEN_SPLIT - separators)));
    }

    private double costOfLines() {
        double cost = LayoutCosts.PREAMBLE;
        for (int index = 0; index < top && cost < LayoutCosts.NEVER; index++) {
            cost += lines.get(index).isPlainComment() ? 0 : LayoutCosts.PREAMBLE_LINE + costOf(index);
        }
        return cost;
    }

    private double costOf(int index) {
        SampledLine line = lines.get(index);
        SampledField first = line.token(0);
        boolean isApart = index < lastGap;
        if (isComment(line)) {
            return width > 1 ? 0 : isProven ? LayoutCosts.SENTENCE : LayoutCosts.NEVER;
        }
        if (width == 1) {
            boolean isTitle = isApart && isProven && first.isText() && !first.isOneWord() && !first.isQuoted;
            return isTitle ? LayoutCosts.NAMES_AS_WIDE : LayoutCosts.NEVER;
        }
        boolean isMarkedAsHeader =
                index == 0 && line.quotesValue() && !body.top.quotesWords() && !(isApart && line.quotesWords());
        if (isMarkedAsHeader || (!line.isSound() && !isApart) || (index == 0 && !isProven && first.isCommonName())) {
            return LayoutCosts.NEVER;
        }
        if (line.reach() <= 1) {
            return line.fields() == 1 && first.isOneWord() && !isProven ? LayoutCosts.ONE_WORD_TITLE : 0;
        }
        if (!isApart && !isProven) {
            return LayoutCosts.NEVER;
        }
        boolean isLabelled = first.text.endsWith(":")
                && (!first.isQuoted || body.top.token(0).isQuoted || isApart)
                && !line.token(1).text.endsWith(":");
        if (isLabelled || (line.isMarked() && isProven && !isNames(line))) {
            return 0;
        }
        boolean isFull = 2 * (line.filled() + (first.isEmpty() ? 1 : 0)) > body.top.filled();
        boolean opens =
                index == 0 || line.followsEmptyRow() || lines.get(index - 1).reach() <= 1;
        if (opens && headsTable(index)) {
            return LayoutCosts.NEVER;
        }
        if (opens && ((isFull && isNames(line)) || line.readsAsNames())) {
            return costOfNames(index);
        }
        if (isFull && line.fitsUnder(body.top, 0) && body.countAliens(line, 0) == 0) {
            double each = isApart || body.isUnderNames() ? LayoutCosts.VALUE_THAT_FITS : LayoutCosts.ROW_THAT_FITS;
            return Math.max(1, body.countFits(line)) * each;
        }
        return index > 0 && isRow(line) && isRow(lines.get(index - 1)) ? LayoutCosts.ROW_OF_ANOTHER_TABLE : 0;
    }

    /** Tells whether a line of several names has rows of its own above the top line. */
    private boolean headsTable(int index) {
        SampledLine header = lines.get(index);
        if (index + 2 >= top || header.filled() < 3 || !isNames(header) || isSentence(header)) {
            return false;
        }
        for (SampledLine row : lines.subList(index + 1, index + 3)) {
            if (row.followsEmptyRow() || row.reach() < 2 || !row.fitsUnder(header, 0)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isNames(SampledLine line) {
        int values = line.countValues();
        for (SampledField token : line.tokens()) {
            values -= token.isYear() && line.filled() > 2 ? 1 : 0;
        }
        return values == 0;
    }

    /** Tells whether a line is more than a name and a value, or a sentence. */
    private boolean isRow(SampledLine line) {
        return line.filled() > 2 && line.countValues() > (sample.isWhitespace() ? line.filled() / 2 : 0);
    }

    /** Returns the cost of a line that could be the header itself. */
    private double costOfNames(int index) {
        SampledLine line = lines.get(index);
        boolean isApart = index < lastGap;
        boolean isAsWide = line.reach() == body.top.reach();
        if (line.readsAsNames() && (isAsWide || !isApart)) {
            return LayoutCosts.NEVER;
        }
        if (isSentence(line) && (isProven || !isAsWide)) {
            return LayoutCosts.SENTENCE;
        }
        if (isAsWide) {
            boolean isGlossary = width == 2
                    && !isApart
                    && body.typedColumns == 0
                    && CommonNames.mayTranslate(body.top.token(0).text, body.top.token(1).text);
            boolean isNamed = body.isUnderNames() && !isGlossary;
            boolean isAllTyped = body.isFirmlyTyped();
            boolean isPairs = width == 2 && (isApart || (index < top - 1 && (isAllTyped || isNamed)));
            boolean isTitle =
                    lines.get(index + 1).followsEmptyRow() || (index == top - 1 && isAllTyped && holdsSentence(line));
            return (isNamed || (isProven && body.typedValues > 1 && isNames(body.top))) && (isPairs || isTitle)
                    ? LayoutCosts.NAMES_AS_WIDE
                    : LayoutCosts.NEVER;
        }
        if (isApart) {
            return LayoutCosts.NAMES_SET_APART;
        }
        boolean isPadded = line.fields() == width && line.reach() < body.top.reach();
        return line.reach() == 2 && (index < top - 1 || isPadded) ? LayoutCosts.NAMES_AS_WIDE : LayoutCosts.NEVER;
    }

    /** Tells whether its separators are spaced as in prose, and not as in the table. */
    private boolean isSentence(SampledLine line) {
        if (sample.isWhitespace()) {
            return !line.isPadded() && (body.isPadded() || line.fields() != width);
        }
        boolean hasWords = !line.token(0).isOneWord() || line.fields() != width || body.isUnderNames();
        return hasWords && line.isPadded() && !body.top.isPadded();
    }

    private static boolean holdsSentence(SampledLine line) {
        for (SampledField token : line.tokens()) {
            if (token.text.split(" ", WORDS_OF_A_SENTENCE).length == WORDS_OF_A_SENTENCE) {
                return true;
            }
        }
        return false;
    }
}
