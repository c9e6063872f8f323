package io.dstream.sources.jsonl.internal;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.block.BlockJob;
import io.dstream.sources.internal.block.BlockSurvey;
import io.dstream.sources.internal.io.InputSnapshot;
import java.util.Set;
import java.util.stream.Stream;

/** The pass that finds the keys and their types, in all rows or in the first ones. */
final class JsonlSurvey extends BlockSurvey<JsonlBlock> {
    /** About what the shapes of a block take for each of its bytes, if all its keys differ. */
    private static final int EXPANSION = 24;

    private final JsonlOptions options;
    private final JsonShape whole;
    private int shortest = JsonlFindings.NO_ROWS;
    private long left;
    private long rowsSeen;
    private long bytesSeen;

    private JsonlSurvey(InputSnapshot inputs, JsonlOptions options, long rows, Run run) {
        super(JsonlBlockFactory.of(inputs, options, EXPANSION, run));
        this.options = options;
        this.whole = JsonShape.root(options);
        this.left = rows;
    }

    /** Returns findings that hold for at least so many rows. */
    static JsonlFindings find(InputSnapshot inputs, JsonlOptions options, long rows, Run run) {
        if (options.onlyDeclared) {
            return declaring(
                    JsonShape.root(options),
                    inputs,
                    options,
                    JsonlFindings.EMPTY_OBJECT_BYTES,
                    Request.NO_LIMIT,
                    Source.UNKNOWN_ROWS);
        }
        JsonlSurvey survey = new JsonlSurvey(inputs, options, rows, run);
        survey.take();
        Schema found = Schema.of(survey.whole.fields().keySet().stream()
                .map(key -> new Field(key, Type.STRING))
                .toList());
        Stream<String> named =
                Stream.concat(options.types.keySet().stream(), options.columnDatePatterns.keySet().stream());
        if (survey.hasSeenEnough() && named.anyMatch(name -> found.find(name) < 0)) {
            return find(inputs, options, Request.NO_LIMIT, run);
        }
        return declaring(
                survey.whole,
                inputs,
                options,
                survey.shortest,
                survey.hasSeenEnough() ? rows : Request.NO_LIMIT,
                survey.estimateRows(survey.rowsSeen, survey.bytesSeen));
    }

    private static JsonlFindings declaring(
            JsonShape seen,
            InputSnapshot inputs,
            JsonlOptions options,
            int shortestRow,
            long rows,
            long estimatedRows) {
        JsonTypes types = new JsonTypes(seen, options);
        Schema schema = Schema.of(options.withSourceColumn(types.keys));
        return new JsonlFindings(inputs, options, types, schema, shortestRow, rows, null, estimatedRows);
    }

    @Override
    protected boolean hasSeenEnough() {
        return left == 0;
    }

    @Override
    protected BlockJob<JsonlBlock> newJob() {
        return new Job();
    }

    private final class Job implements BlockJob<JsonlBlock> {
        private final JsonlTokens tokens = new JsonlTokens();
        private final JsonValueTraits valueTraits = new JsonValueTraits();
        private JsonShape shape = JsonShape.root(options);
        private int shortestRow = JsonlFindings.NO_ROWS;
        private int rows;

        @Override
        public Chunk process(JsonlBlock block) {
            observe(block, Integer.MAX_VALUE);
            return SURVEYED;
        }

        private void observe(JsonlBlock block, int mostRows) {
            shape = JsonShape.root(options);
            Set<String> declared = options.types.keySet();
            rows = tokens.readRows(block, mostRows, () -> {
                shape.observeObject(tokens, valueTraits, declared);
                shortestRow = Math.min(shortestRow, tokens.rowLength());
            });
        }

        @Override
        public void deliver(JsonlBlock block) {
            rowsSeen += rows;
            bytesSeen += block.length;
            if (rows >= left) {
                // Where blocks are cut must not show in the types.
                observe(block, (int) left);
            }
            try {
                whole.merge(shape);
            } catch (JsonlLineException tooManyKeys) {
                throw new DataException(Messages.aboutFile(block.inputName, tooManyKeys.problem));
            }
            shortest = Math.min(shortest, shortestRow);
            left -= rows;
        }
    }
}
