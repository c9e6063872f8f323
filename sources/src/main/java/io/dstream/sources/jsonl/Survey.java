package io.dstream.sources.jsonl;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.sources.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The pass that finds the keys and their types, in all rows or in the first ones. */
final class Survey implements Consumer<Block> {
    /** About what the shapes of a block take for each of its bytes, if all its keys differ. */
    private static final int EXPANSION = 24;

    private static final int EMPTY_OBJECT_BYTES = 2;

    private final JsonlOptions options;
    private final Tokens tokens = new Tokens();
    private final Spelling spelling = new Spelling();
    private Block block = new Block();
    private Shape shape;
    private int shortestRow = Findings.NO_ROWS;
    private int rows;

    private Survey(JsonlOptions options) {
        this.options = options;
        this.shape = Shape.root(options);
    }

    /** Returns findings that hold for at least so many rows. */
    static Findings find(Inputs inputs, JsonlOptions options, long rows, Run run) {
        if (options.onlyDeclared()) {
            return declaring(Shape.root(options), inputs, options, EMPTY_OBJECT_BYTES, Request.NO_LIMIT);
        }
        Shape whole = Shape.root(options);
        int shortest = Findings.NO_ROWS;
        long left = rows;
        try (Blocks<Survey> blocks = new Blocks<>(inputs, EXPANSION, "finding types", run, () -> new Survey(options))) {
            for (Survey survey = blocks.next(); survey != null; survey = left > 0 ? blocks.next() : null) {
                if (survey.rows >= left) {
                    // Where blocks are cut must not show in the types.
                    survey.observe((int) left);
                }
                try {
                    whole.merge(survey.shape);
                } catch (Fault tooManyKeys) {
                    throw new DataException(Messages.visible(blocks.inputName()) + tooManyKeys.problem);
                }
                shortest = Math.min(shortest, survey.shortestRow);
                left -= survey.rows;
            }
        }
        Schema found = Schema.of(whole.fields().keySet().stream()
                .map(key -> new Field(key, Type.STRING))
                .toList());
        Stream<String> named =
                Stream.concat(options.types().keySet().stream(), options.datePatterns().keySet().stream());
        if (left == 0 && named.anyMatch(name -> found.find(name) < 0)) {
            return find(inputs, options, Request.NO_LIMIT, run);
        }
        return declaring(whole, inputs, options, shortest, left == 0 ? rows : Request.NO_LIMIT);
    }

    private static Findings declaring(Shape seen, Inputs inputs, JsonlOptions options, int shortestRow, long rows) {
        Typing typing = new Typing(seen, options);
        List<Field> columns = new ArrayList<>(typing.keys);
        if (options.sourceColumn() != null) {
            columns.add(new Field(options.sourceColumn(), Type.STRING));
        }
        return new Findings(inputs, typing, Schema.of(columns), shortestRow, rows);
    }

    @Override
    public void accept(Block next) {
        block = next;
        observe(Integer.MAX_VALUE);
    }

    private void observe(int mostRows) {
        shape = Shape.root(options);
        Set<String> declared = options.types().keySet();
        rows = tokens.readRows(block, mostRows, () -> {
            int start = tokens.tokenStart();
            shape.observeObject(tokens, spelling, declared);
            shortestRow = Math.min(shortestRow, tokens.tokenStart() + 1 - start);
        });
    }
}
