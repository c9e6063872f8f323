package io.dstream.cli;

import io.dstream.PlanException;
import io.dstream.cli.files.Databases;
import io.dstream.cli.syntax.Parameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** A command line with the words of each {@code --script} in its place, and with the values of {@code --set} taken out. */
record Invocation(List<String> words, Parameters parameters) {
    static final String SCRIPT = "--script";
    static final String SET = "--set";

    static Invocation of(List<String> line) {
        Expansion expansion = new Expansion();
        expansion.add(line, false);
        boolean hasParameters = expansion.hasScript || !expansion.given.isEmpty();
        expansion.defaults.putAll(expansion.given);
        return new Invocation(expansion.words, hasParameters ? Parameters.of(expansion.defaults) : Parameters.NONE);
    }

    private static final class Expansion {
        final List<String> words = new ArrayList<>();
        final Map<String, String> given = new HashMap<>();
        /** What scripts set themselves. */
        final Map<String, String> defaults = new HashMap<>();

        boolean hasScript;

        void add(List<String> line, boolean inScript) {
            boolean takesOptions = true;
            for (Iterator<String> rest = line.iterator(); rest.hasNext(); ) {
                String word = rest.next();
                takesOptions = word.equals(CommandLineParser.THEN) || (takesOptions && !word.equals("--"));
                String option = takesOptions ? word.split("=", 2)[0] : "";
                if (option.equals(SET)) {
                    set(valueOf(SET, word, rest), inScript ? defaults : given);
                } else if (!option.equals(SCRIPT)) {
                    words.add(word);
                } else if (inScript) {
                    throw new PlanException("A script cannot use --script. Give both on the command line.");
                } else {
                    hasScript = true;
                    add(Script.wordsOf(valueOf(SCRIPT, word, rest)), true);
                }
            }
        }

        private static String valueOf(String option, String word, Iterator<String> rest) {
            if (word.equals(option) && !rest.hasNext()) {
                throw new PlanException(option + " needs " + (option.equals(SET) ? "NAME=VALUE." : "FILE."));
            }
            return refusingPassword(option, word.equals(option) ? rest.next() : word.substring(option.length() + 1));
        }

        private static void set(String pair, Map<String, String> values) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2 || !sides[0].matches(Parameters.NAME)) {
                throw new PlanException(
                        "--set needs NAME=VALUE, with letters, digits and _ in the name, as in --set day=2026-01-31.");
            }
            values.put(sides[0], refusingPassword(SET, sides[1]));
        }

        /** Errors and plans would quote it. */
        private static String refusingPassword(String option, String value) {
            if (Databases.isAddressWithPassword(value)) {
                throw new PlanException("The value of " + option
                        + " is not shown, since it looks like an address with a password.\n" + Databases.PASSWORD_HELP);
            }
            return value;
        }
    }
}
