package io.dstream.cli;

import io.dstream.transforms.Pipeline;

/** A step that turns a table into another. */
abstract class StepCommand extends Command {
    StepCommand(String name, String summary, String example) {
        super(name, summary, example);
    }

    abstract Pipeline apply(Pipeline input, Context context);

    /** Learns, before it is applied, that its result goes straight to a terminal. */
    void expectTerminal() {}
}
