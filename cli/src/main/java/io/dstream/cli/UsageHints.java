package io.dstream.cli;

import io.dstream.DstreamException.Kind;
import io.dstream.Place;
import io.dstream.cli.files.OtherTables;
import io.dstream.cli.syntax.Command;
import io.dstream.cli.syntax.Syntax;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks in a line that failed for a mistake in typing it, which the step that refused it could not know of. */
final class UsageHints {
    private static final Set<String> EXPRESSION_STEPS =
            Set.of("filter", "mutate", "aggregate", "window", "resample", "design", "glm", "cox");
    private static final Set<String> OPERATORS = Set.of("=", "==", "!=", "<", "<=", ">", ">=", "~");

    private final Diagnostic failure;

    /** Most hints are only for the word that the failure is about. */
    UsageHints(Diagnostic failure) {
        this.failure = failure;
    }

    Optional<String> hintAt(List<String> line) {
        Syntax step = null;
        String before = "";
        for (String word : line) {
            boolean startsStep =
                    step == null || before.equals(CommandLineParser.THEN) || before.equals(OtherTables.OPEN);
            Command named =
                    startsStep ? CommandCatalog.find(CommandLineParser.looksLikeFile(word) ? "read" : word) : null;
            String hint = step == null || startsStep ? aboutStep(word) : aboutArgument(step, before, word);
            if (!hint.isEmpty()) {
                return Optional.of(hint);
            }
            step = named == null ? step : named.syntax();
            before = word;
        }
        return hasNamelessColumns() && !line.contains("--no-header")
                ? Optional.of(
                        "If a header was taken for data because it looks like a row, read the file with --header.")
                : Optional.empty();
    }

    private boolean hasNamelessColumns() {
        List<String> names = failure.candidates();
        return failure.kind() == Kind.UNKNOWN_COLUMN
                && names.indexOf("column_1") == 0
                && (names.size() == 1 || names.get(1).equals("column_2"));
    }

    private String aboutStep(String word) {
        return word.contains(" ") && failure.kind() == Kind.UNKNOWN_NAME && isAbout(word)
                ? "Each step and each of its arguments is a word of its own, as in: read trips.csv then head 5"
                : "";
    }

    private String aboutArgument(Syntax step, String before, String word) {
        boolean isOperand = !before.startsWith("--");
        if (isOperand && EXPRESSION_STEPS.contains(step.name())) {
            String hint = aboutExpression(step.name(), word);
            if (!hint.isEmpty()) {
                return hint;
            }
        }
        // The files of read are checked together, so the failure may be about a later word.
        boolean isSuspect =
                isAbout(word) || (step.name().equals("read") && isOperand && failure.kind() == Kind.FILES_DIFFER);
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
        return isAbout(word) ? Synonyms.insteadOfArgument(step.name(), before, word) : "";
    }

    private String aboutExpression(String step, String word) {
        if (OPERATORS.contains(word)) {
            return "Put quotes around the whole expression, so that the shell passes it as one argument.";
        }
        if (step.equals("filter") && failure.kind() == Kind.NOT_A_CONDITION && word.matches("\\w+")) {
            return "Outside quotes, the shell takes < and > to name a file. Put quotes around the whole condition.";
        }
        String missing = failure.kind() == Kind.UNKNOWN_COLUMN ? failure.column() : null;
        if (missing != null && missing.contains("{}")) {
            return "Say which columns {} stands for, as in --each 'temp_*'.";
        }
        if (failure.kind() == Kind.UNKNOWN_NAME && word.contains(failure.value() + "(")) {
            return "To list all the functions: dstream help expressions";
        }
        if (missing != null && word.contains(missing) && failure.parts().contains(Messages.TEXT_ADVICE)) {
            return "The shell keeps single quotes only inside double ones: \"x = '" + Messages.visible(missing) + "'\"";
        }
        return "";
    }

    private boolean isAbout(String word) {
        Place place = failure.place();
        return word.equals(failure.value())
                || word.equals(failure.column())
                || (place != null && word.equals(place.input()));
    }
}
