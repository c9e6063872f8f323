package io.dstream.sources.csv.internal.layout;

import java.util.Locale;
import java.util.Set;

/** Words that name columns far more often than they are values. They can tell a header where types cannot. */
final class CommonNames {
    private static final int LONGEST = 30;
    private static final Set<String> WORDS = Set.of("""
            id key code sku name label title description comment note notes text type category group status unit units
            date time timestamp datetime year month day hour
            item product customer user respondent participant email phone address street city state region country
            amount price cost quantity qty count value score age weight
            """.replace('\n', ' ').split(" ", 0));

    private static final Set<String> TRANSLATED =
            Set.of("datum", "zeit", "land", "ort", "betrag", "preis", "menge", "wert", "fecha", "nombre", "nom");

    private CommonNames() {}

    /** Tells whether two such words could be one entry of a glossary, as {@code price,Preis} and {@code name,Name} are. */
    static boolean mayTranslate(String word, String other) {
        String first = word.toLowerCase(Locale.ROOT);
        String second = other.toLowerCase(Locale.ROOT);
        return first.equals(second) || TRANSLATED.contains(first) != TRANSLATED.contains(second);
    }

    /** Tells whether text is such a word, or ends in one that makes any phrase a name, as {@code order_id} does. */
    static boolean include(String text) {
        if (text.length() > LONGEST) {
            return false;
        }
        String lower = text.toLowerCase(Locale.ROOT);
        String last = lower.substring(Math.max(lower.lastIndexOf(' '), lower.lastIndexOf('_')) + 1);
        return WORDS.contains(lower)
                || TRANSLATED.contains(lower)
                || last.equals("id")
                || last.equals("name")
                || last.equals("date");
    }
}
