package io.dstream.cli.syntax;

import io.dstream.PlanException;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    private final Map<String, Declared> options = new LinkedHashMap<>();
    private final List<Declared> declared = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private boolean hidesOptions;
    private boolean allowsDashedOperands;

    /** An option, or some operands. Its arity is a range such as {@code 1..*}. */
    private record Declared(
            Argument argument, String arity, boolean isRequired, boolean isHidden, String description) {}

    private Syntax(String name, String call, String summary, String example) {
        this.name = name;
        this.call = call;
        this.summary = summary;
        this.example = example;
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
        return addOption(new Argument(option, label), "1", false, description);
    }

    /** Adds an {@link #option} that must be given. */
    public Argument required(String option, String label, String description) {
        return addOption(new Argument(option, label), "1", true, description);
    }

    /** Adds an option that takes no value. */
    public Argument flag(String option, String description) {
        return addOption(new Argument(option, "PARAM"), "0", false, description);
    }

    private Argument addOption(Argument option, String arity, boolean isRequired, String description) {
        Declared added = new Declared(option, arity, isRequired, hidesOptions, description);
        if (options.put(option.name(), added) != null) {
            throw new IllegalArgumentException(option.name() + " is declared twice.");
        }
        declared.add(added);
        return option;
    }

    /** Says whether the options that are added from now on are left out of the help. */
    public void hideOptions(boolean hidden) {
        hidesOptions = hidden;
    }

    /** Adds the next words that are not options, as many as a range such as {@code 1..*} allows. */
    public Argument operands(String label, String range, String description) {
        Argument operands = new Argument(label, label);
        declared.add(new Declared(operands, range, range.startsWith("1"), false, description));
        return operands;
    }

    /** Lets an operand start with a minus sign. */
    public void allowDashedOperands() {
        allowsDashedOperands = true;
    }

    /** Returns picocli's model of the operands, the required options and some others. Each takes long to build. */
    private CommandSpec model(Set<String> wanted) {
        CommandSpec spec = CommandSpec.create().name(call);
        spec.parser()
                .separator("=")
                .endOfOptionsDelimiter(END_OF_OPTIONS)
                .expandAtFiles(false)
                .overwrittenOptionsAllowed(true)
                .posixClusteredShortOptionsAllowed(false)
                .allowOptionsAsOptionParameters(true)
                .unmatchedOptionsArePositionalParams(allowsDashedOperands);
        for (Declared each : declared) {
            if (!options.containsKey(each.argument.name())) {
                spec.add(modelOfOperands(each, spec.positionalParameters().size()));
            } else if (each.isRequired || wanted.contains(each.argument.name())) {
                spec.add(modelOfOption(each));
            }
        }
        return spec;
    }

    private static OptionSpec modelOfOption(Declared option) {
        return OptionSpec.builder(option.argument.name())
                .type(option.arity.equals("0") ? boolean.class : String[].class)
                .arity(option.arity)
                .required(option.isRequired)
                .hidden(option.isHidden)
                .paramLabel(option.argument.label)
                .description(option.description)
                .userObject(option.argument)
                .build();
    }

    private static PositionalParamSpec modelOfOperands(Declared operands, int index) {
        boolean single = operands.arity.endsWith("1");
        return PositionalParamSpec.builder()
                .type(single ? String.class : String[].class)
                .index(index + (single ? "" : "..*"))
                .arity(operands.arity)
                .required(operands.isRequired)
                .paramLabel(operands.argument.label)
                .description(operands.description)
                .userObject(operands.argument)
                .build();
    }

    /** Returns the options among the words, or all if some word only looks like one, which picocli judges by the others. */
    private Set<String> optionsInPlay() {
        Set<String> named = new HashSet<>();
        for (String word : words) {
            if (word.startsWith("-")) {
                named.add(word.split("=", 2)[0]);
            }
        }
        return options.keySet().containsAll(named) ? named : options.keySet();
    }

    /** Returns the options, hidden ones too. */
    public List<String> optionNames() {
        return List.copyOf(options.keySet());
    }

    /** Takes the next word of a line, with its value if it is an option, since a value may be any word. */
    public void take(Deque<String> line) {
        String word = line.remove();
        words.add(word.equals("--") ? END_OF_OPTIONS : word);
        Declared option = options.get(word);
        if (option != null && option.arity.equals("1") && !line.isEmpty()) {
            words.add(line.remove());
        }
        allowsDashedOperands |= isNegatedExpression(word);
    }

    /** No option has a space or a parenthesis in its name. */
    private static boolean isNegatedExpression(String word) {
        return word.startsWith("-") && !word.startsWith("--") && (word.contains(" ") || word.contains("("));
    }

    /** Gives the arguments their values, from the words that were taken. A step can be parsed only once. */
    public void parse(Parameters parameters) {
        CommandSpec spec = model(optionsInPlay());
        try {
            new CommandLine(spec).parseArgs(words.toArray(new String[0]));
        } catch (ParameterException failure) {
            throw misuse(ArgumentErrors.describe(name, failure));
        }
        for (ArgSpec parsed : spec.args()) {
            ((Argument) parsed.userObject()).give(parsed.originalStringValues(), parameters);
        }
        if (!call.equals(name)) {
            // A line may have thousands of steps.
            options.clear();
            declared.clear();
        }
    }

    /** Returns the failure of arguments that make no sense. The problem is text or a {@link Diagnostic}. */
    public PlanException misuse(Object problem) {
        return new PlanException(Diagnostic.of(problem, "\nExample: " + example() + "\nSee: " + call + " --help"));
    }

    /** Returns the list of the arguments, under a synopsis if the one that picocli derives will not do. */
    public String usage(String... synopsis) {
        CommandSpec spec = model(options.keySet());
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
