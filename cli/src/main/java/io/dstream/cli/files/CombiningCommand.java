package io.dstream.cli.files;

import io.dstream.cli.syntax.StepCommand;

/** A step that combines the table with others. */
public abstract class CombiningCommand extends StepCommand implements TakesTables {
    private final OtherTables others;

    /** Takes as many tables as a range such as {@code 1..*} allows. */
    protected CombiningCommand(String name, String range, String summary, String example) {
        super(name, summary, example);
        this.others = new OtherTables(syntax, range);
    }

    @Override
    public final OtherTables others() {
        return others;
    }
}
