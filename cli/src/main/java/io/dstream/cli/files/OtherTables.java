package io.dstream.cli.files;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** The operands of a step that takes other tables: files with the options of read, or pipelines in brackets. */
public final class OtherTables {
    /** The word that starts a pipeline, and stands for it among the operands. */
    public static final String OPEN = "[";

    private static final String HELP =
            "A file, with any options of read, or a pipeline in brackets: [ read FILE then ... ]";

    private final Syntax syntax;
    private final Argument files;
    private final ReadArguments options;
    private final List<Function<CommandContext, Pipeline>> bracketed = new ArrayList<>();

    /** Takes as many tables as a range such as {@code 1..*} allows. */
    public OtherTables(Syntax syntax, String range) {
        this(syntax, syntax.operands("FILE", range, HELP));
    }

    /** Returns the tables of an option, one for each time that it is given. */
    public static OtherTables ofOption(Syntax syntax, String option, String purpose) {
        return new OtherTables(syntax, syntax.option(option, "FILE", purpose + " " + HELP));
    }

    private OtherTables(Syntax syntax, Argument files) {
        this.syntax = syntax;
        this.files = files;
        syntax.hideOptions(true);
        this.options = new ReadArguments(syntax);
        syntax.hideOptions(false);
    }

    /** Tells whether the next word of a line, or its value if it is the option of these tables, starts a pipeline. */
    public boolean opensAt(Deque<String> line) {
        int place = line.element().equals(files.name()) && files.name().startsWith("--") ? 1 : 0;
        return line.stream().skip(place).limit(1).anyMatch(OPEN::equals);
    }

    /** Takes the pipeline that the next {@link #OPEN} stands for. */
    public void addBracketed(Function<CommandContext, Pipeline> pipeline) {
        bracketed.add(pipeline);
    }

    /** Returns the only table. */
    public Pipeline pipeline(CommandContext context) {
        return pipelines(context)[0];
    }

    /** Returns the tables, in the order given. */
    public Pipeline[] pipelines(CommandContext context) {
        if (options.isAnyGiven() && bracketed.size() == files.texts().size()) {
            throw syntax.misuse("Options for reading go inside the brackets, after read.");
        }
        Iterator<Function<CommandContext, Pipeline>> chains = bracketed.iterator();
        List<Pipeline> tables = new ArrayList<>();
        for (String file : files.texts()) {
            tables.add(file.equals(OPEN) ? chains.next().apply(context) : options.read(List.of(file), context));
        }
        return tables.toArray(new Pipeline[0]);
    }
}
