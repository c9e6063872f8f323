package io.dstream.cli;

import io.dstream.transforms.Pipeline;

/** A step that turns a table into another. */
abstract class StepCommand extends Command {
    StepCommand(String name, String summary, String example) {
        super(name, summary, example);
    }

    abstract Pipeline apply(Pipeline input, Context context);
}
