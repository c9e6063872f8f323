package io.dstream.sources.jsonl.internal;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.io.BlockReader;
import io.dstream.sources.internal.io.InputSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The pass that finds the keys and their types, in all rows or in the first ones. */
final class JsonlSurvey implements Consumer<JsonlBlock> {
    /** About what the shapes of a block take for each of its bytes, if all its keys differ. */
    private static final int EXPANSION = 24;

    private static final int EMPTY_OBJECT_BYTES = 2;

    private final JsonlOptions options;
    private final JsonlTokens tokens = new JsonlTokens();
    private final JsonValueTraits spelling = new JsonValueTraits();
    private JsonlBlock block = new JsonlBlock();
    private JsonShape shape;
    private int shortestRow = JsonlFindings.NO_ROWS;
    private int rows;

    private JsonlSurvey(JsonlOptions options) {
        this.options = options;
        this.shape = JsonShape.root(options);
    }

    /** Returns findings that hold for at least so many rows. */
    static JsonlFindings find(InputSnapshot inputs, JsonlOptions options, long rows, Run run) {
        if (options.onlyDeclared) {
            return declaring(JsonShape.root(options), inputs, options, EMPTY_OBJECT_BYTES, Request.NO_LIMIT);
        }
        JsonShape whole = JsonShape.root(options);
        int shortest = JsonlFindings.NO_ROWS;
        long left = rows;
        try (BlockReader<JsonlBlock, JsonlSurvey> blocks = JsonlBlockFactory.read(
                inputs, EXPANSION, /* readsRows= */ false, run, () -> new JsonlSurvey(options))) {
            for (JsonlSurvey survey = blocks.next(); survey != null; survey = left > 0 ? blocks.next() : null) {
                if (survey.rows >= left) {
                    // Where blocks are cut must not show in the types.
                    survey.observe((int) left);
                }
                try {
                    whole.merge(survey.shape);
                } catch (JsonlLineException tooManyKeys) {
                    throw new DataException(Messages.aboutFile(survey.block.inputName, tooManyKeys.problem));
                }
                shortest = Math.min(shortest, survey.shortestRow);
                left -= survey.rows;
            }
        }
        Schema found = Schema.of(whole.fields().keySet().stream()
                .map(key -> new Field(key, Type.STRING))
                .toList());
        Stream<String> named =
                Stream.concat(options.types.keySet().stream(), options.columnDatePatterns.keySet().stream());
        if (left == 0 && named.anyMatch(name -> found.find(name) < 0)) {
            return find(inputs, options, Request.NO_LIMIT, run);
        }
        return declaring(whole, inputs, options, shortest, left == 0 ? rows : Request.NO_LIMIT);
    }

    private static JsonlFindings declaring(
            JsonShape seen, InputSnapshot inputs, JsonlOptions options, int shortestRow, long rows) {
        JsonTypes typing = new JsonTypes(seen, options);
        List<Field> columns = new ArrayList<>(typing.keys);
        if (options.sourceColumn != null) {
            columns.add(new Field(options.sourceColumn, Type.STRING));
        }
        return new JsonlFindings(inputs, options, typing, Schema.of(columns), shortestRow, rows);
    }

    @Override
    public void accept(JsonlBlock next) {
        block = next;
        observe(Integer.MAX_VALUE);
    }

    private void observe(int mostRows) {
        shape = JsonShape.root(options);
        Set<String> declared = options.types.keySet();
        rows = tokens.readRows(block, mostRows, () -> {
            int start = tokens.tokenStart();
            shape.observeObject(tokens, spelling, declared);
            shortestRow = Math.min(shortestRow, tokens.tokenStart() + 1 - start);
        });
    }
}
