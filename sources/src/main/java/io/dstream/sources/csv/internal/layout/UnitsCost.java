package io.dstream.sources.csv.internal.layout;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** The cost of taking a line below the header for units, or for more of the header, and not for a row of odd values. */
final class UnitsCost {
    private static final int LONGEST = 20;
    private static final String LETTERS = "smghdlLKCFVAWJN";
    private static final String SIGNS = "%°µμ²³^‰$€£";
    private static final Set<String> WORDS = Set.of("""
            ns us ms sec secs seconds min mins minutes hr hrs hours day days years yr utc gmt yyyy dd hh ss
            nm um mm cm km in ft mi meter meters metre metres feet inches miles ha ml
            ug mg kg lb lbs grams tonnes tons mol mmol ppm ppb ppt psu percent pct count counts
            deg degc degf degk degree degrees celsius kelvin fahrenheit rad mph kph kmh knots kt rpm
            pa hpa kpa mpa bar mbar mb dbar psi atm hz khz mhz ghz db dba dbm lux kn
            mv kv volt volts ma amps ohm kw mw gw wh kwh mwh gwh kj mj kcal ev kev mev kb gb bytes
            usd eur gbp chf jpy
            """.replace('\n', ' ').split(" ", 0));

    private UnitsCost() {}

    static double cost(SampledLine line, TableBody body) {
        double cost = LayoutCosts.UNITS + (line.readsAsNames() ? LayoutCosts.NAMES_AS_ROW : 0);
        double unknown = 0;
        Set<String> seen = new HashSet<>();
        for (int field = 0; field < body.columns.size(); field++) {
            SampledField token = line.token(field);
            ColumnProfile column = body.columns.get(field);
            boolean isNew = seen.add(token.text);
            cost += token.isText() && body.top.token(field).isEmpty() ? LayoutCosts.UNIT_WITHOUT_NAME : 0;
            if (token.isEmpty()) {
                boolean lacksKey = field == 0 && column.blanks == 1;
                cost += !lacksKey ? 0 : column.isTyped() ? LayoutCosts.NO_UNIT : LayoutCosts.NO_UNIT / 2;
            } else if (token.isText() && isQuotedUnlike(token, body.top.token(field))) {
                return LayoutCosts.NEVER;
            } else if (token.isText() && isKnown(token.text)) {
                cost += isNew && column.isTyped() ? LayoutCosts.KNOWN_UNIT : 0;
            } else if (token.isText() && column.isTyped()) {
                unknown += isPossible(token.text) ? LayoutCosts.POSSIBLE_UNIT : LayoutCosts.UNKNOWN_UNIT;
                boolean isOdd = !(isNew || LETTERS.contains(token.text))
                        || (column.values < 2 && !isPossible(token.text))
                        || !column.isFirmlyTyped(1);
                cost += isOdd ? LayoutCosts.DOUBTFUL_UNIT : 0;
            } else if (token.isText() && !token.isCommonName()) {
                cost += LayoutCosts.TEXT_AMONG_UNITS;
            }
        }
        return Math.max(cost + Math.min(unknown, LayoutCosts.ALL_UNKNOWN_UNITS), LayoutCosts.PREAMBLE);
    }

    /** Whoever quotes a name quotes its unit, so quotes on one alone set the row apart from the header. */
    private static boolean isQuotedUnlike(SampledField unit, SampledField name) {
        return unit.isQuoted != name.isQuoted && !name.text.contains(",");
    }

    /** Tells whether text is made of units, as {@code kg}, {@code [m/s]}, {@code deg C} and {@code hh:mm} are. */
    static boolean isKnown(String text) {
        if (text.length() > LONGEST) {
            return false;
        }
        int parts = 0;
        boolean hasWord = false;
        for (String part : text.split("[-\\[\\]()/*·:._ ]+", -1)) {
            String stem = part.replaceFirst("\\^?[0-9]$", "");
            if (WORDS.contains(stem.toLowerCase(Locale.ROOT))
                    || (!stem.isEmpty() && SIGNS.indexOf(stem.charAt(0)) >= 0)) {
                hasWord = true;
            } else if (stem.length() > 1 || !LETTERS.contains(stem)) {
                return false;
            }
            parts += stem.isEmpty() ? 0 : 1;
        }
        return hasWord || parts > 1;
    }

    /** A letter may also be a grade, and brackets may also mark a value as withheld. */
    static boolean isPossible(String text) {
        return (text.length() == 1 && LETTERS.contains(text)) || text.startsWith("[") || text.startsWith("(");
    }
}
