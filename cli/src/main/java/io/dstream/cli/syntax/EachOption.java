package io.dstream.cli.syntax;

import io.dstream.transforms.Pipeline;

/** The option by which a step repeats its assignments for many columns. */
public final class EachOption {
    private final Argument columns;

    /** Adds it to the syntax of a step. */
    public EachOption(Syntax syntax) {
        columns = syntax.option(
                "--each",
                "COL,...",
                "Repeat for each of these columns, such as 'temp_*' or :number, in the place of {}.");
    }

    /** Returns a pipeline that ends in the step, with the option applied if it was given. */
    public Pipeline applyTo(Pipeline step) {
        return columns.isGiven() ? step.each(columns.columns()) : step;
    }
}
