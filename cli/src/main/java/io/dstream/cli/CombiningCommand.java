package io.dstream.cli;

import java.util.Deque;
import java.util.List;

/** A step whose operands are other tables. */
abstract class CombiningCommand extends StepCommand {
    final SecondTable others;

    /** Takes as many tables as a range such as {@code 1..*} allows. */
    CombiningCommand(String name, String range, String summary, String example) {
        super(name, summary, example);
        this.others = new SecondTable(syntax, range);
    }

    @Override
    final void moveNext(Deque<String> words, List<String> taken) {
        others.moveNext(words, taken);
    }
}
