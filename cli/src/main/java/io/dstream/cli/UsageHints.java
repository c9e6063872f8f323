package io.dstream.cli;

import io.dstream.cli.files.SecondTable;
import io.dstream.cli.syntax.Command;
import io.dstream.cli.syntax.Syntax;
import io.dstream.internal.text.Messages;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks in a line that failed for a slip in typing it, which the step that refused it could not know of. */
final class UsageHints {
    private static final Set<String> EXPRESSION_STEPS =
            Set.of("filter", "mutate", "aggregate", "window", "resample", "design", "glm", "cox");
    private static final Set<String> OPERATORS = Set.of("=", "==", "!=", "<", "<=", ">", ">=", "~");
    private static final Pattern MISSING_COLUMN = Pattern.compile("No column \"([^\"]+)\"\\. The");
    private static final Pattern NAMELESS_COLUMNS = Pattern.compile("No column .* are: column_1(\\.|, column_2)");

    private final String message;

    /** Takes the message of the failure. Most hints are only for a word that it names. */
    UsageHints(String message) {
        this.message = message;
    }

    Optional<String> hintAt(List<String> line) {
        Syntax step = null;
        String before = "";
        for (String word : line) {
            boolean startsStep =
                    step == null || before.equals(CommandLineParser.THEN) || before.equals(SecondTable.OPEN);
            Command named =
                    startsStep ? CommandCatalog.find(CommandLineParser.looksLikeFile(word) ? "read" : word) : null;
            String hint = step == null || startsStep ? aboutStep(word) : aboutArgument(step, before, word);
            if (!hint.isEmpty()) {
                return Optional.of(hint);
            }
            step = named == null ? step : named.syntax();
            before = word;
        }
        boolean lacksHeader = NAMELESS_COLUMNS.matcher(message).lookingAt() && !line.contains("--no-header");
        return lacksHeader
                ? Optional.of(
                        "If a header was taken for data because it looks like a row, read the file with --header.")
                : Optional.empty();
    }

    private String aboutStep(String word) {
        return word.contains(" ") && message.startsWith("No step " + Messages.quote(word))
                ? "Each step and each of its arguments is a word of its own, as in: read trips.csv then head 5"
                : "";
    }

    private String aboutArgument(Syntax step, String before, String word) {
        boolean isOperand = !before.startsWith("--");
        if (isOperand && EXPRESSION_STEPS.contains(step.name())) {
            String hint = aboutQuotes(step.name(), word);
            if (!hint.isEmpty()) {
                return hint;
            }
        }
        // The files of read are checked together, so its message may name a later word.
        boolean isSuspect = isNamed(word) || (step.name().equals("read") && isOperand && message.startsWith("Files"));
        if (isSuspect && step.optionNames().contains("--" + word)) {
            return "As an option, it is --" + word + ".";
        }
        if (isSuspect && CommandCatalog.find(word) != null) {
            return "If " + Messages.quote(word) + " is meant as a step, put \"then\" before it.";
        }
        if (isSuspect && Set.of("|", "|>", "THEN").contains(word)) {
            return "The word between steps is \"then\".";
        }
        if (isOperand && word.startsWith("[read")) {
            return "Put spaces around each bracket.";
        }
        if (step.name().equals("convert") && CommandLineParser.looksLikeFile(word) && !word.contains("=")) {
            return "To change the format of a file: read a.csv then write b.parquet";
        }
        return isNamed(word) ? Synonyms.insteadOfArgument(step.name(), word) : "";
    }

    private String aboutQuotes(String step, String word) {
        if (OPERATORS.contains(word)) {
            return "Put quotes around the whole expression, so that the shell passes it as one argument.";
        }
        if (step.equals("filter") && message.startsWith("filter needs a bool") && word.matches("\\w+")) {
            return "Outside quotes, the shell takes < and > to name a file. Put quotes around the whole condition.";
        }
        Matcher missing = MISSING_COLUMN.matcher(message);
        if (missing.lookingAt() && isComparedWith(missing.group(1), word)) {
            return "If that is text, put it in single quotes, with double ones around it all: \"x = '"
                    + missing.group(1) + "'\"";
        }
        return "";
    }

    /** Tells whether a name stands where a value usually does: after an equals sign, or first in a list. */
    private static boolean isComparedWith(String name, String expression) {
        return Pattern.compile(
                        "(=|<>|\\bin *\\() *\"?" + Pattern.quote(name) + "\"?($|[,)]| +(and|or|then)\\b)",
                        Pattern.CASE_INSENSITIVE)
                .matcher(expression)
                .find();
    }

    /** Messages name a word in quotes, as a file, or as an expression on a line of its own. */
    private boolean isNamed(String word) {
        return message.contains(Messages.quote(word))
                || message.contains("read " + word + ":")
                || message.contains("\n  " + word + "\n");
    }
}
