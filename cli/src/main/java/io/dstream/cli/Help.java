package io.dstream.cli;

import io.dstream.cli.syntax.Syntax;
import java.util.Locale;

/** The texts of {@code --help}. */
final class Help {
    private Help() {}

    static String ofCommand(Syntax command) {
        StringBuilder text = new StringBuilder(command.usage("dstream [OPTION...] STEP [then STEP]..."));
        for (Commands.Topic topic : Commands.topics()) {
            text.append('\n').append(topic.title()).append(":\n");
            for (String step : topic.steps()) {
                text.append(String.format(
                        Locale.ROOT,
                        "  %-12s%s\n",
                        step,
                        Commands.named(step).syntax().summary()));
            }
        }
        return text + example(command) + "\nShell completion: source <(dstream completion)"
                + "\nExit status: 0 done, 1 compare found differences, 2 any error.";
    }

    static String ofStep(Syntax step) {
        return step.usage() + example(step);
    }

    private static String example(Syntax syntax) {
        return "\nExample:\n  " + syntax.example() + "\n";
    }
}
