package io.dstream.internal.time;

import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads the letters of {@link DateTimeFormatter} as people mean them: DD/MM/YYYY and dd/mm/yyyy are dd/MM/yyyy, and 4
 * is as good as 04.
 */
public final class PatternLetters {
    private static final Pattern TOKEN = Pattern.compile("(?:'[^']*')+|p*(([A-Za-z])\\2*)|.");

    private PatternLetters() {}

    /** Returns the parts of a pattern. A malformed one throws when it is added to a formatter. */
    public static List<PatternPart> parse(String pattern) {
        boolean hasMinutes = pattern.replaceAll("'[^']*'", "").matches(".*[MLHhKk].*");
        return TOKEN.matcher(pattern)
                .results()
                .map(token -> token.group(1) == null
                        ? PatternPart.ofLetters(token.group())
                        : field(
                                hasMinutes ? token.group(1) : token.group(1).replace('m', 'M'),
                                standsAlone(token, pattern)))
                .toList();
    }

    private static PatternPart field(String letters, boolean standsAlone) {
        String meant = letters.replaceAll("[yY]", "u").replaceAll("^D$", "d").replaceAll("^DD$", "dd");
        return switch (meant) {
            case "u" -> PatternPart.ofLetters("uuuu");
            case "uu" -> PatternPart.twoDigitYear(ChronoField.YEAR);
            case "n" -> PatternPart.fraction('S');
            case "dd", "MM", "HH", "hh" -> PatternPart.ofLetters(standsAlone ? meant.substring(1) : meant);
            case "z", "zz", "zzz", "zzzz", "v", "vvvv", "VV" -> PatternPart.ZONE;
            default -> {
                PatternPart part = PatternPart.ofLetters(meant);
                yield meant.startsWith("SSSSSSS")
                        ? new PatternPart(PatternPart.NANOS, part.parser(), part.piece())
                        : part;
            }
        };
    }

    private static boolean standsAlone(MatchResult token, String pattern) {
        return !isLetterAt(pattern, token.start() - 1) && !isLetterAt(pattern, token.end());
    }

    private static boolean isLetterAt(String pattern, int index) {
        return index >= 0 && index < pattern.length() && Character.isLetter(pattern.charAt(index));
    }
}
