package io.dstream.cli;

import io.dstream.transforms.Pipeline;

/** A step that runs the pipeline before it, and that nothing can follow. */
abstract class FinalCommand extends Command {
    FinalCommand(String name, String summary, String example) {
        super(name, summary, example);
    }

    /** Returns the exit status. */
    abstract int run(Pipeline input, Context context);

    /** Returns its part of the plan. */
    abstract String explain(Context context);
}
