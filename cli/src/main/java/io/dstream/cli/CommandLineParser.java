package io.dstream.cli;

import io.dstream.PlanException;
import io.dstream.cli.files.Databases;
import io.dstream.cli.files.ReadCommand;
import io.dstream.cli.files.TakesTables;
import io.dstream.cli.syntax.Command;
import io.dstream.cli.syntax.FinalCommand;
import io.dstream.cli.syntax.Parameters;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.internal.Passwords;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Cuts a command line into steps, and gives each its arguments. The options of the run may stand anywhere. */
final class CommandLineParser {
    static final String THEN = "then";
    private static final String CLOSE = "]";
    private static final Set<String> STEPS_WITH_A_FILE = Set.of("read", "write", "tee");

    private final List<String> line;
    private final Deque<String> words;
    private final RunOptions options;
    private final Parameters parameters;
    /** The positions in the line at which a database may be named. */
    private final BitSet tables = new BitSet();

    private CommandLineParser(List<String> line, Parameters parameters, RunOptions options) {
        this.parameters = parameters;
        this.line = line;
        this.words = new ArrayDeque<>(line);
        this.options = options;
    }

    /** Returns the steps of a line, and gives the options their values. */
    static CommandChain parse(Invocation invocation, RunOptions options) {
        List<String> line = invocation.words();
        Parameters parameters = invocation.parameters();
        List<String> hidden = line.stream().map(Passwords::hide).toList();
        if (hidden.equals(line)) {
            return new CommandLineParser(line, parameters, options).parse();
        }
        // Errors quote the words of a line, so any is found first in a copy that has no password.
        new CommandLineParser(hidden, parameters, new RunOptions()).parse();
        CommandLineParser parser = new CommandLineParser(line, parameters, options);
        try {
            return parser.parse();
        } finally {
            parser.refuseStrayPasswords();
        }
    }

    /** The JVM decodes arguments by the locale. A filter on a text that has lost letters would just match nothing. */
    static void requireDecoded(List<String> line) {
        String encoding = System.getProperty("sun.jnu.encoding", "UTF-8");
        for (int position = 0; !encoding.equals("UTF-8") && position < line.size(); position++) {
            if (line.get(position).contains("\uFFFD")) {
                throw new PlanException(
                        "Argument " + (position + 1) + " has characters that the encoding of the locale, " + encoding
                                + ", lacks. Use a locale of UTF-8, as with LC_ALL=C.UTF-8.");
            }
        }
    }

    private CommandChain parse() {
        takeLeadingOptions();
        CommandChain chain = chain(false);
        options.parse(parameters);
        return chain;
    }

    /** Anywhere else, an address would be quoted in an error or a plan, or become the name of a file or a column. */
    private void refuseStrayPasswords() {
        for (int position = 0; position < line.size(); position++) {
            if (!tables.get(position) && Databases.isAddressWithPassword(line.get(position))) {
                throw new PlanException(
                        "Argument " + (position + 1) + " is not shown, since it looks like an address with"
                                + " a password. A database goes where a file would, as in: read jdbc:postgresql://HOST/DATABASE"
                                + " --query SQL\n" + Databases.PASSWORD_HELP);
            }
        }
    }

    private void takeLeadingOptions() {
        while (!words.isEmpty() && words.element().startsWith("-") && !HelpRequest.isAskedBy(words.element())) {
            options.syntax.take(words);
        }
        if (words.size() < line.size()) {
            // Parsed early, since --version needs no step, and the value of a misspelt option would pass for one.
            options.parse(parameters);
        }
        String first = Objects.requireNonNullElse(words.peek(), "");
        if (first.equals("help") || HelpRequest.isAskedBy(first)) {
            words.remove();
            throw new HelpRequest(Help.about(words.peek(), options.syntax));
        }
        if (first.equals(Completion.COMMAND)) {
            throw new HelpRequest(Completion.script());
        }
    }

    /** Takes steps up to the end of the line, or through the closing bracket. */
    private CommandChain chain(boolean inBrackets) {
        ReadCommand read = read(inBrackets);
        List<StepCommand> steps = new ArrayList<>();
        FinalCommand last = null;
        while (!isAtEnd(inBrackets)) {
            words.remove();
            Command command = next(inBrackets);
            if (last != null || (inBrackets && command instanceof FinalCommand)) {
                String name = (last == null ? command : last).syntax().name();
                throw new PlanException(name + " can only be the last step, and not in brackets.");
            } else if (command instanceof StepCommand step) {
                steps.add(step);
            } else if (command instanceof FinalCommand end) {
                last = end;
            } else {
                throw new PlanException("read can only be the first step. Give it all the files to read.");
            }
        }
        if (inBrackets && words.poll() == null) {
            throw new PlanException("A [ is never closed. End its pipeline with a ], with spaces around it.");
        }
        return new CommandChain(read, steps, last);
    }

    private ReadCommand read(boolean inBrackets) {
        if (isAtEnd(inBrackets)) {
            throw new PlanException("Give at least one step, as in: read trips.csv then head\nSee: dstream help");
        }
        Command first = looksLikeFile(words.element()) ? new ReadCommand() : CommandCatalog.named(words.remove());
        takeArguments(first, inBrackets);
        if (!(first instanceof ReadCommand read)) {
            String file = line.stream()
                    .filter(CommandLineParser::looksLikeFile)
                    .findFirst()
                    .orElse("trips.csv");
            throw new PlanException("The first step must be read, as in: read " + Messages.visible(file) + " then "
                    + first.syntax().name() + " ... For stdin, use: read -");
        }
        read.syntax().parse(parameters);
        return read;
    }

    private Command next(boolean inBrackets) {
        if (isAtEnd(inBrackets)) {
            throw new PlanException("A step must follow \"then\". For a column of that name, type '\"then\"'.");
        }
        Command command = CommandCatalog.named(words.remove());
        takeArguments(command, inBrackets);
        command.syntax().parse(parameters);
        return command;
    }

    private void takeArguments(Command command, boolean inBrackets) {
        boolean takesOptions = true;
        while (!isAtEnd(inBrackets) && !words.element().equals(THEN)) {
            String word = words.element();
            if (HelpRequest.isAskedBy(word)) {
                throw new HelpRequest(Help.ofStep(command.syntax()));
            }
            if (command instanceof TakesTables
                    || STEPS_WITH_A_FILE.contains(command.syntax().name())) {
                tables.set(line.size() - words.size(), !word.startsWith("-"));
            }
            takesOptions &= !word.equals("--");
            boolean opens = command instanceof TakesTables step && step.others().opensAt(words);
            (takesOptions && options.has(word) ? options.syntax : command.syntax()).take(words);
            if (opens && command instanceof TakesTables step) {
                step.others().addBracketed(chain(true)::pipeline);
            }
        }
    }

    private boolean isAtEnd(boolean inBrackets) {
        return words.isEmpty() || (inBrackets && words.element().equals(CLOSE));
    }

    /** No step has a point or a slash in its name. A word with spaces is more likely an expression or a whole line. */
    static boolean looksLikeFile(String word) {
        return (word.contains(".") || word.contains("/")) && !word.contains(" ");
    }
}
