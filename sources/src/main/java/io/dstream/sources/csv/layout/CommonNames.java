package io.dstream.sources.csv.layout;

import java.util.Locale;
import java.util.Set;

/** Words that name columns far more often than they are values. They can tell a header where types cannot. */
final class CommonNames {
    private static final int LONGEST = 30;
    private static final Set<String> WORDS = Set.of("""
            id key code sku name label title description comment note notes text type category group status unit units
            date time timestamp datetime year month day hour datum zeit fecha nom nombre
            item product customer user email phone address street city state region country land ort
            amount price cost quantity qty count value score age weight betrag preis menge wert
            """.replace('\n', ' ').split(" ", 0));

    private CommonNames() {}

    /** Tells whether text is such a word, or ends in one that makes any phrase a name, as {@code order_id} does. */
    static boolean include(String text) {
        if (text.length() > LONGEST) {
            return false;
        }
        String lower = text.toLowerCase(Locale.ROOT);
        String last = lower.substring(Math.max(lower.lastIndexOf(' '), lower.lastIndexOf('_')) + 1);
        return WORDS.contains(lower) || last.equals("id") || last.equals("name") || last.equals("date");
    }
}
