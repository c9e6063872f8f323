package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import java.util.Deque;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The options and operands of one step, or of the command itself.
 *
 * <p>It builds picocli's model by calls, because reading annotations would add to every start.
 */
final class Syntax {
    /** Stands for a {@code --} that ends the options, because picocli refuses its own mark as the value of one. */
    private static final String END_OF_OPTIONS = "\0";

    static {
        // Otherwise picocli loads JDBC and java.time, for converters that nothing here uses.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        // Otherwise it opens every jar on the class path at each start, in search of Groovy.
        System.setProperty("picocli.disable.closures", "true");
    }

    private final String name;
    private final CommandSpec spec = CommandSpec.create();

    /** Takes the words that call it, such as {@code dstream head}. */
    Syntax(String name, String summary) {
        this.name = name;
        spec.name(name).usageMessage().description(summary).sortOptions(false).abbreviateSynopsis(true);
        spec.parser()
                .separator("=")
                .endOfOptionsDelimiter(END_OF_OPTIONS)
                .expandAtFiles(false)
                .overwrittenOptionsAllowed(true)
                .posixClusteredShortOptionsAllowed(false)
                .allowOptionsAsOptionParameters(true);
    }

    /** Adds an option that takes one value each time it is given. */
    Argument option(String option, String label, String description) {
        return add(OptionSpec.builder(option)
                .type(String[].class)
                .arity("1")
                .paramLabel(label)
                .description(description)
                .build());
    }

    Argument flag(String option, String description) {
        return add(OptionSpec.builder(option)
                .type(boolean.class)
                .arity("0")
                .description(description)
                .build());
    }

    /** Adds the words that are not options, as many as a range such as {@code 1..*} allows. */
    Argument operands(String label, String range, String description) {
        boolean single = range.endsWith("1");
        return add(PositionalParamSpec.builder()
                .type(single ? String.class : String[].class)
                .index(single ? "0" : "0..*")
                .arity(range)
                .required(range.startsWith("1"))
                .paramLabel(label)
                .description(description)
                .build());
    }

    /** Lets an operand start with a minus sign. */
    void allowDashedOperands() {
        spec.parser().unmatchedOptionsArePositionalParams(true);
    }

    private Argument add(ArgSpec argument) {
        spec.add(argument);
        return new Argument(argument);
    }

    /** Moves the next word to a list, with its value if it is an option, since a value may be any word. */
    void moveNext(Deque<String> words, List<String> taken) {
        String word = words.remove();
        taken.add(word.equals("--") ? END_OF_OPTIONS : word);
        OptionSpec option = spec.optionsMap().get(word);
        if (option != null && option.arity().min() > 0 && !words.isEmpty()) {
            taken.add(words.remove());
        }
    }

    List<String> optionNames() {
        return List.copyOf(spec.optionsMap().keySet());
    }

    static boolean asksForHelp(String word) {
        return word.equals("--help") || word.equals("-h");
    }

    /** Gives the arguments their values. */
    void parse(List<String> words) {
        try {
            new CommandLine(spec).parseArgs(words.toArray(String[]::new));
        } catch (UnmatchedArgumentException failure) {
            throw misuse(describeUnmatched(failure.getUnmatched().get(0)));
        } catch (ParameterException failure) {
            throw misuse(Messages.visible(String.valueOf(failure.getMessage())) + ".");
        }
    }

    private String describeUnmatched(String word) {
        String option = word.split("=", 2)[0];
        if (!word.startsWith("-")) {
            return Messages.quote(word) + " is one argument too many. Put \"then\" between steps, and quotes around an"
                    + " argument that has spaces.";
        }
        if (new RunOptions().syntax.spec.optionsMap().containsKey(option)) {
            return option + " goes before the first step.";
        }
        return Messages.unknown("option", option, optionNames());
    }

    /** Returns the failure of arguments that make no sense. */
    PlanException misuse(String problem) {
        return new PlanException(problem + "\nSee: " + name + " --help");
    }

    /** Returns the help, under a synopsis if the one that picocli derives will not do. */
    String help(String... synopsis) {
        spec.usageMessage().customSynopsis(synopsis).width(100).longOptionsMaxWidth(30);
        return new CommandLine(spec)
                .setSeparator(" ")
                .getUsageMessage(CommandLine.Help.Ansi.OFF)
                .replace("\r\n", "\n");
    }
}
