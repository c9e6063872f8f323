package io.dstream.cli.syntax;

import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Says why picocli refused some arguments, in the manner of the other messages. */
final class ArgumentErrors {
    private ArgumentErrors() {}

    static Diagnostic describe(String step, ParameterException failure) {
        // A misspelt option is also why a required one is missing, so it is told first.
        List<String> unmatched = failure.getCommandLine().getUnmatchedArguments();
        if (!unmatched.isEmpty()) {
            return unmatched(unmatched.get(0), failure.getCommandLine().getCommandSpec());
        }
        if (failure instanceof MissingParameterException missing) {
            ArgSpec first = missing.getMissing().get(0);
            String option = first instanceof OptionSpec named ? named.longestName() + " " : "";
            return Diagnostic.of(step + " needs " + option + first.paramLabel() + ":\n  " + first.description()[0]);
        }
        return Diagnostic.of(Messages.visible(String.valueOf(failure.getMessage())) + ".");
    }

    private static Diagnostic unmatched(String word, CommandSpec spec) {
        if (!word.startsWith("-")) {
            return Diagnostic.of(Messages.quote(word) + " is one argument too many.")
                    .about(word);
        }
        List<String> ownFirst = spec.options().stream()
                .sorted(Comparator.comparing(OptionSpec::hidden))
                .map(OptionSpec::longestName)
                .toList();
        return Messages.unknown("option", word.split("=", 2)[0], ownFirst);
    }
}
