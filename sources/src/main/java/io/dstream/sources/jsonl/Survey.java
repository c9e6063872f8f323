package io.dstream.sources.jsonl;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.sources.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The pass that finds the keys and their types. It cannot be a guess, since any line may bring a new column. */
final class Survey implements Consumer<Block> {
    /** About what the shapes of a block take for each of its bytes, if all its keys differ. */
    private static final int EXPANSION = 24;

    private static final int EMPTY_OBJECT_BYTES = 2;

    private final Set<String> declared;
    private final Tokens tokens = new Tokens();
    private final Spelling spelling = new Spelling();
    private Shape shape = Shape.root();
    private int shortestRow = Findings.NO_ROWS;

    private Survey(Set<String> declared) {
        this.declared = declared;
    }

    static Findings find(Inputs inputs, JsonlOptions options, Run run) {
        Shape whole = Shape.root();
        int shortestRow = options.onlyDeclared() ? EMPTY_OBJECT_BYTES : surveyInto(whole, inputs, options, run);
        List<Field> keys = new ArrayList<>(whole.fields(""));
        Schema found = Schema.of(keys);
        options.types().forEach((name, type) -> {
            if (found.size() == 0) {
                keys.add(new Field(name, type));
            } else {
                keys.set(found.position(name), new Field(found.field(name).name(), type));
            }
        });
        List<Field> columns = new ArrayList<>(keys);
        if (options.sourceColumn() != null) {
            columns.add(new Field(options.sourceColumn(), Type.STRING));
        }
        return new Findings(inputs, keys, Schema.of(columns), shortestRow);
    }

    /** Returns the bytes of the shortest row. */
    private static int surveyInto(Shape whole, Inputs inputs, JsonlOptions options, Run run) {
        int shortest = Findings.NO_ROWS;
        try (Blocks<Survey> blocks = new Blocks<>(
                inputs,
                EXPANSION,
                "finding types",
                run,
                () -> new Survey(options.types().keySet()))) {
            for (Survey survey = blocks.next(); survey != null; survey = blocks.next()) {
                try {
                    whole.merge(survey.shape);
                } catch (Fault tooManyKeys) {
                    throw new DataException(Messages.visible(blocks.inputName()) + tooManyKeys.problem);
                }
                shortest = Math.min(shortest, survey.shortestRow);
            }
        }
        return shortest;
    }

    @Override
    public void accept(Block block) {
        shape = Shape.root();
        tokens.readRows(block, Integer.MAX_VALUE, () -> {
            int start = tokens.tokenStart();
            shape.observeObject(tokens, spelling, declared);
            shortestRow = Math.min(shortestRow, tokens.tokenStart() + 1 - start);
        });
    }
}
