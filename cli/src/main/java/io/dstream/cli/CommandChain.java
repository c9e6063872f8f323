package io.dstream.cli;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.ReadCommand;
import io.dstream.cli.syntax.FinalCommand;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of a command line, or of a pair of brackets: a read, any that change the table, and perhaps a final one. */
record CommandChain(
        ReadCommand read, List<StepCommand> steps, @Nullable FinalCommand last) {
    /** Returns the table before any final step. */
    Pipeline pipeline(CommandContext context) {
        Pipeline pipeline = read.pipeline(context);
        for (StepCommand step : steps) {
            pipeline = step.apply(pipeline, context);
        }
        return pipeline;
    }

    /** Returns the exit status. */
    int run(CommandContext context) {
        if (last != null) {
            return last.run(pipeline(context), context);
        }
        if (!steps.isEmpty() && context.console().isTerminal()) {
            steps.get(steps.size() - 1).expectTerminal();
        }
        pipeline(context).into(context.console().defaultSink());
        return FinalCommand.DONE;
    }

    String explain(CommandContext context) {
        return pipeline(context).explain() + (last == null ? "" : last.explain(context));
    }
}
