package io.dstream.cli;

import io.dstream.transforms.Pipeline;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operand of a step that takes another table: a file with the options of read, or a pipeline in brackets. */
final class SecondTable {
    private final Syntax syntax;
    private final Argument file;
    private final ReadOptions options;
    private @Nullable Chain bracketed;

    SecondTable(Syntax syntax) {
        this.syntax = syntax;
        this.file = syntax.operands("FILE", "1", "A file, or a pipeline in brackets: [ read FILE then ... ]");
        this.options = new ReadOptions(syntax);
    }

    /** Does what {@link Syntax#moveNext} does, but takes a whole pipeline in brackets for one operand. */
    void moveNext(Deque<String> words, List<String> taken) {
        if (words.element().equals(Chain.OPEN)) {
            taken.add(words.remove());
            bracketed = Chain.parse(words, true);
        } else {
            syntax.moveNext(words, taken);
        }
    }

    Pipeline pipeline(Context context) {
        if (bracketed == null) {
            return options.read(file.texts(), context);
        }
        if (options.isAnyGiven()) {
            throw syntax.misuse("Options for reading go inside the brackets, after read.");
        }
        return bracketed.pipeline(context);
    }
}
