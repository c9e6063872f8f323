package io.dstream.cli.syntax;

import io.dstream.PlanException;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/**
 * The options and operands of one step, or of the command itself.
 *
 * <p>The label of each tells {@link Parameters} how to put a value into it. It builds picocli's model by calls, because reading annotations would add to every start.
 */
public final class Syntax {
    /** Stands for a {@code --} that ends the options, because picocli refuses its own mark as the value of one. */
    private static final String END_OF_OPTIONS = "\0";

    static {
        // Otherwise picocli loads JDBC and java.time for unused converters. It compiles this pattern for each of them.
        System.setProperty("picocli.converters.excludes", ".*");
        // Otherwise it opens every jar on the class path at each start, in search of Groovy.
        System.setProperty("picocli.disable.closures", "true");
    }

    private final String name;
    private final String summary;
    private final String example;
    private final String call;
    private final IdentityHashMap<ArgSpec, Argument> arguments = new IdentityHashMap<>();
    private CommandSpec spec = CommandSpec.create();
    private final List<String> words = new ArrayList<>();
    private boolean hidesOptions;

    private Syntax(String name, String call, String summary, String example) {
        this.name = name;
        this.call = call;
        this.summary = summary;
        this.example = example;
        spec.name(call);
        spec.parser()
                .separator("=")
                .endOfOptionsDelimiter(END_OF_OPTIONS)
                .expandAtFiles(false)
                .overwrittenOptionsAllowed(true)
                .posixClusteredShortOptionsAllowed(false)
                .allowOptionsAsOptionParameters(true);
    }

    /** Starts the syntax of a step. The example is a whole line, less the name of the command. */
    public static Syntax ofStep(String name, String summary, String example) {
        return new Syntax(name, "dstream " + name, summary, example);
    }

    /** Starts the syntax of the command itself. */
    public static Syntax ofCommand(String summary, String example) {
        return new Syntax("dstream", "dstream", summary, example);
    }

    /** Returns the word that calls it. */
    public String name() {
        return name;
    }

    /** Returns what it does, in a line. */
    public String summary() {
        return summary;
    }

    /** Returns a command line that uses it. */
    public String example() {
        return "dstream " + example;
    }

    /** Adds an option that takes one value each time it is given. */
    public Argument option(String option, String label, String description) {
        return add(withValue(option, label, description).build());
    }

    /** Adds an {@link #option} that must be given. */
    public Argument required(String option, String label, String description) {
        return add(withValue(option, label, description).required(true).build());
    }

    private OptionSpec.Builder withValue(String option, String label, String description) {
        return named(option, description).type(String[].class).arity("1").paramLabel(label);
    }

    /** Adds an option that takes no value. */
    public Argument flag(String option, String description) {
        return add(named(option, description).type(boolean.class).arity("0").build());
    }

    private OptionSpec.Builder named(String option, String description) {
        return OptionSpec.builder(option).description(description).hidden(hidesOptions);
    }

    /** Says whether the options that are added from now on are left out of the help. */
    public void hideOptions(boolean hidden) {
        hidesOptions = hidden;
    }

    /** Adds the next words that are not options, as many as a range such as {@code 1..*} allows. */
    public Argument operands(String label, String range, String description) {
        boolean single = range.endsWith("1");
        return add(PositionalParamSpec.builder()
                .type(single ? String.class : String[].class)
                .index(spec.positionalParameters().size() + (single ? "" : "..*"))
                .arity(range)
                .required(range.startsWith("1"))
                .paramLabel(label)
                .description(description)
                .build());
    }

    /** Lets an operand start with a minus sign. */
    public void allowDashedOperands() {
        spec.parser().unmatchedOptionsArePositionalParams(true);
    }

    private Argument add(ArgSpec argument) {
        spec.add(argument);
        return arguments.computeIfAbsent(argument, Argument::new);
    }

    /** Returns the options, hidden ones too. */
    public List<String> optionNames() {
        return List.copyOf(spec.optionsMap().keySet());
    }

    /** Takes the next word of a line, with its value if it is an option, since a value may be any word. */
    public void take(Deque<String> line) {
        String word = line.remove();
        words.add(word.equals("--") ? END_OF_OPTIONS : word);
        OptionSpec option = spec.optionsMap().get(word);
        if (option != null && option.arity().min() > 0 && !line.isEmpty()) {
            words.add(line.remove());
        }
    }

    /** Gives the arguments their values, from the words that were taken. A step can be parsed only once. */
    public void parse(Parameters parameters) {
        try {
            new CommandLine(spec).parseArgs(words.toArray(new String[0]));
        } catch (ParameterException failure) {
            throw misuse(ArgumentErrors.describe(name, failure));
        }
        arguments.forEach((model, argument) -> argument.give(model.originalStringValues(), parameters));
        if (!call.equals(name)) {
            // The model and its parser take over 10 KB, and a line may have thousands of steps.
            arguments.clear();
            spec = CommandSpec.create();
        }
    }

    /** Returns the failure of arguments that make no sense. The problem is text or a {@link Diagnostic}. */
    public PlanException misuse(Object problem) {
        return new PlanException(Diagnostic.of(problem, "\nExample: " + example() + "\nSee: " + call + " --help"));
    }

    /** Returns the list of the arguments, under a synopsis if the one that picocli derives will not do. */
    public String usage(String... synopsis) {
        spec.usageMessage()
                .description(summary)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .customSynopsis(synopsis)
                .width(100)
                .longOptionsMaxWidth(30);
        return new CommandLine(spec)
                .setSeparator(" ")
                .getUsageMessage(CommandLine.Help.Ansi.OFF)
                .replace("\r\n", "\n");
    }
}
