package io.dstream.cli;

import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** The operands of a step that takes other tables: files with the options of read, or pipelines in brackets. */
final class SecondTable {
    private final Syntax syntax;
    private final Argument files;
    private final ReadOptions options;
    private final List<Chain> bracketed = new ArrayList<>();

    /** Takes exactly one table. */
    SecondTable(Syntax syntax) {
        this(syntax, "1");
    }

    /** Takes as many tables as a range such as {@code 1..*} allows. */
    SecondTable(Syntax syntax, String range) {
        this.syntax = syntax;
        this.files = syntax.operands("FILE", range, "A file, or a pipeline in brackets: [ read FILE then ... ]");
        this.options = new ReadOptions(syntax);
    }

    /** Does what {@link Syntax#moveNext} does, but takes a whole pipeline in brackets for one operand. */
    void moveNext(Deque<String> words, List<String> taken) {
        if (words.element().equals(Chain.OPEN)) {
            taken.add(words.remove());
            bracketed.add(Chain.parse(words, true));
        } else {
            syntax.moveNext(words, taken);
        }
    }

    Pipeline pipeline(Context context) {
        return pipelines(context)[0];
    }

    Pipeline[] pipelines(Context context) {
        if (options.isAnyGiven() && bracketed.size() == files.texts().size()) {
            throw syntax.misuse("Options for reading go inside the brackets, after read.");
        }
        Iterator<Chain> chains = bracketed.iterator();
        List<Pipeline> tables = new ArrayList<>();
        for (String file : files.texts()) {
            tables.add(
                    file.equals(Chain.OPEN) ? chains.next().pipeline(context) : options.read(List.of(file), context));
        }
        return tables.toArray(Pipeline[]::new);
    }
}
