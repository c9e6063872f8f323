package io.dstream.cli.syntax;

import io.dstream.cli.console.CommandContext;
import io.dstream.transforms.Pipeline;

/** A step that runs the pipeline before it, and that nothing can follow. */
public abstract class FinalCommand implements Command {
    /** The exit status of success. */
    public static final int DONE = 0;

    protected final Syntax syntax;

    protected FinalCommand(String name, String summary, String example) {
        syntax = Syntax.ofStep(name, summary, example);
    }

    @Override
    public final Syntax syntax() {
        return syntax;
    }

    /** Returns the exit status. */
    public abstract int run(Pipeline input, CommandContext context);

    /** Returns its part of the plan. */
    public abstract String explain(CommandContext context);
}
