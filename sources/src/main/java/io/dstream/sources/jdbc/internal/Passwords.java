package io.dstream.sources.jdbc.internal;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the passwords in the addresses of databases, whether those are well formed or not. */
public final class Passwords {
    /** The last group that takes part in a match is the password. */
    private static final Pattern PASSWORD = Pattern.compile("(?is)"
            // scheme://user:password@, as against a port and then a parameter with an at sign
            + "(?::/|//)/*+[^/:?;\\[\\s]*+:(?!\\d++[/?;,][^@]*=)(.+)@"
            // user:password@ with no scheme, and Oracle's user/password@
            + "|^[\\w.-]++:(?!/|[\\w+]++:)(\\S+)@|jdbc:\\w++:[^/?;@]+[:/](.+)@"
            + "|(?:password|passwd|\\bpass\\b|pwd|secret|token|(?:api|access|private|account)_?key)\\w*+ *+= *+"
            + "(\\{[^}]*+}|'[^']*+'|\"[^\"]*+\"|[^&;]++)");

    private Passwords() {}

    public static List<String> in(String text) {
        return PASSWORD.matcher(text)
                .results()
                .map(match -> match.group(lastGroup(match)))
                .toList();
    }

    /** Returns text with stars in place of whatever may be a password. */
    public static String hide(String text) {
        StringBuilder hidden = new StringBuilder();
        int shown = 0;
        for (MatchResult match : PASSWORD.matcher(text).results().toList()) {
            hidden.append(text, shown, match.start(lastGroup(match))).append("***");
            shown = match.end(lastGroup(match));
        }
        return hidden.append(text, shown, text.length()).toString();
    }

    private static int lastGroup(MatchResult match) {
        int group = match.groupCount();
        while (match.start(group) < 0) {
            group--;
        }
        return group;
    }
}
