package io.dstream.cli;

import io.dstream.PlanException;
import io.dstream.cli.console.Context;
import io.dstream.cli.files.ReadCommand;
import io.dstream.cli.files.SecondTable;
import io.dstream.cli.files.TakesTables;
import io.dstream.cli.syntax.Command;
import io.dstream.cli.syntax.FinalCommand;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of a command line, or of a pair of brackets: a read, any that change the table, and perhaps a final one. */
record Chain(
        ReadCommand read, List<StepCommand> steps, @Nullable FinalCommand last) {
    private static final String THEN = "then";
    private static final String CLOSE = "]";

    /** Takes steps from the front of the words, up to their end or through the closing bracket. */
    static Chain parse(Deque<String> words, boolean inBrackets) {
        List<Command> commands = new ArrayList<>();
        String separator;
        do {
            if (isAtEnd(words, inBrackets)) {
                throw new PlanException(
                        commands.isEmpty()
                                ? "Give at least one step, as in: read trips.csv then head\nSee: dstream --help"
                                : "A step must follow \"then\". For a column of that name, type '\"then\"'.");
            }
            Command command = Commands.named(words.remove());
            parseArguments(command, words, inBrackets);
            commands.add(command);
            separator = words.poll();
        } while (THEN.equals(separator));
        if (inBrackets && separator == null) {
            throw new PlanException("A [ is never closed. End its pipeline with a ], with spaces around it.");
        }
        return inOrder(commands, inBrackets);
    }

    private static void parseArguments(Command command, Deque<String> words, boolean inBrackets) {
        while (!isAtEnd(words, inBrackets) && !words.element().equals(THEN)) {
            String word = words.element();
            if (HelpRequest.isAskedBy(word)) {
                throw new HelpRequest(Help.ofStep(command.syntax()));
            }
            if (word.startsWith("--") && new RunOptions().syntax.optionNames().contains(word)) {
                throw command.syntax().misuse(word + " goes before the first step.");
            }
            command.syntax().take(words);
            if (word.equals(SecondTable.OPEN) && command instanceof TakesTables step) {
                step.others().addBracketed(parse(words, true)::pipeline);
            }
        }
        command.syntax().parse();
    }

    private static boolean isAtEnd(Deque<String> words, boolean inBrackets) {
        return words.isEmpty() || (inBrackets && words.element().equals(CLOSE));
    }

    private static Chain inOrder(List<Command> commands, boolean inBrackets) {
        if (!(commands.get(0) instanceof ReadCommand read)) {
            throw new PlanException("The first step must be read, as in: read trips.csv then "
                    + commands.get(0).syntax().name() + " ... For stdin, use: read -");
        }
        List<StepCommand> steps = new ArrayList<>();
        for (Command command : commands.subList(1, commands.size())) {
            if (command instanceof StepCommand step) {
                steps.add(step);
            } else if (!(command instanceof FinalCommand last)) {
                throw new PlanException("read can only be the first step. Give it all the files to read.");
            } else if (inBrackets || steps.size() + 2 < commands.size()) {
                throw new PlanException(last.syntax().name() + " can only be the last step, and not in brackets.");
            } else {
                return new Chain(read, steps, last);
            }
        }
        return new Chain(read, steps, null);
    }

    /** Returns the table before any final step. */
    private Pipeline pipeline(Context context) {
        Pipeline pipeline = read.pipeline(context);
        for (StepCommand step : steps) {
            pipeline = step.apply(pipeline, context);
        }
        return pipeline;
    }

    /** Returns the exit status. */
    int run(Context context) {
        if (last != null) {
            return last.run(pipeline(context), context);
        }
        if (!steps.isEmpty() && context.console().isTerminal()) {
            steps.get(steps.size() - 1).expectTerminal();
        }
        pipeline(context).into(context.console().defaultSink());
        return FinalCommand.DONE;
    }

    String explain(Context context) {
        return pipeline(context).explain() + (last == null ? "" : last.explain(context));
    }
}
