package io.dstream.sources.csv.internal.layout;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one field holds in the rows of a candidate. */
final class ColumnProfile {
    private static final int VALUES_FOR_EACH_ODD_TEXT = 4;

    int rows;
    int blanks;
    int values;
    int quotedValues;
    int fractions;
    int years;

    private final Map<String, Integer> texts = new HashMap<>();
    private final List<SampledLine> lines;
    private final int field;
    private final Set<SampledField.Kind> kinds = EnumSet.noneOf(SampledField.Kind.class);

    ColumnProfile(List<SampledLine> lines, int field) {
        this.lines = lines;
        this.field = field;
        for (SampledLine line : lines) {
            SampledField token = line.token(field);
            rows++;
            blanks += token.isEmpty() ? 1 : 0;
            kinds.add(token.kind);
            if (token.isValue()) {
                values++;
                quotedValues += token.isQuoted ? 1 : 0;
                fractions += token.isFraction() ? 1 : 0;
                years += token.isYear() ? 1 : 0;
            } else if (token.isText()) {
                texts.put(token.text, count(token) + 1);
            }
        }
    }

    /** Tells whether it is mainly values. A word that recurs among them is a placeholder, and counts once. */
    boolean isTyped() {
        return values > 0 && values >= texts.size();
    }

    /** Tells whether it has hardly any text, apart from some that the caller has explained. */
    boolean isFirmlyTyped(int explained) {
        return values > 0 && values >= VALUES_FOR_EACH_ODD_TEXT * (texts.size() - explained);
    }

    boolean has(SampledField.Kind kind) {
        return kinds.contains(kind);
    }

    /** Returns how often the column holds the text of a token. */
    int count(SampledField token) {
        return texts.getOrDefault(token.text, 0);
    }

    /** Tells whether it holds one text, over and over. */
    boolean isConstantText() {
        return values == 0 && texts.size() == 1 && rows > 1;
    }

    /** Returns how many of its texts are common names of columns, as in a list of settings. */
    int countCommonNames() {
        int count = 0;
        for (String text : texts.keySet()) {
            count += CommonNames.include(text) ? 1 : 0;
        }
        return count;
    }

    /** Tells whether it holds several texts, all of them codes or addresses. */
    boolean isCodes() {
        for (SampledLine line : lines) {
            if (line.token(field).isText() && !line.token(field).isCode()) {
                return false;
            }
        }
        return texts.size() > 2;
    }
}
