package io.dstream.cli;

import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A step as it is typed. A subclass declares its arguments as fields, which have their values after {@link #parse}. */
abstract class Command {
    final Syntax syntax;
    private final String name;
    private final String summary;
    private final String example;

    Command(String name, String summary, String example) {
        this.syntax = new Syntax("dstream " + name, summary);
        this.name = name;
        this.summary = summary;
        this.example = example;
    }

    final String name() {
        return name;
    }

    final String summary() {
        return summary;
    }

    /** Takes its arguments from the front of the words, up to the end of the step. */
    final void parse(Deque<String> words, boolean inBrackets) {
        List<String> taken = new ArrayList<>();
        while (!Chain.isAtEnd(words, inBrackets) && !words.element().equals(Chain.THEN)) {
            if (Syntax.asksForHelp(words.element())) {
                throw new HelpRequest(syntax.help() + "\nExample:\n  dstream " + example);
            }
            moveNext(words, taken);
        }
        syntax.parse(taken);
    }

    /** Moves the next argument to the list of those that are to be parsed. */
    void moveNext(Deque<String> words, List<String> taken) {
        syntax.moveNext(words, taken);
    }
}
