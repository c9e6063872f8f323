package io.dstream.cli.syntax;

import io.dstream.cli.console.CommandContext;
import io.dstream.transforms.Pipeline;

/** A step that turns a table into another. */
public abstract class StepCommand implements Command {
    protected final Syntax syntax;

    protected StepCommand(String name, String summary, String example) {
        syntax = Syntax.ofStep(name, summary, example);
    }

    @Override
    public final Syntax syntax() {
        return syntax;
    }

    /** Returns the table after this step. */
    public abstract Pipeline apply(Pipeline input, CommandContext context);

    /** Learns, before it is applied, that its result goes straight to a terminal. */
    public void expectTerminal() {}
}
