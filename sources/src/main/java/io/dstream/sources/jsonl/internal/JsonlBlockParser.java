package io.dstream.sources.jsonl.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.internal.block.BlockJob;
import io.dstream.sources.internal.io.FileLists;
import org.jspecify.annotations.Nullable;

/** Turns blocks into chunks of the columns that a scan needs. One for each lane. */
final class JsonlBlockParser implements BlockJob<JsonlBlock> {
    private final JsonlFindings findings;
    private final JsonlTokens tokens = new JsonlTokens();
    private final @Nullable ColumnBuffer[] buffers;
    private final JsonConversion conversion;
    private final Runnable settling;
    private final JsonObjectConverter converter;
    private final int limit;
    private final Run run;

    /** If the findings are a guess, it checks them, and has them settled before it hands on a block that casts doubt on them. */
    JsonlBlockParser(JsonlFindings findings, Request request, boolean isGuess, Runnable settling) {
        Schema schema = findings.schema();
        this.findings = findings;
        this.limit = (int) Math.min(request.limit(), Integer.MAX_VALUE);
        this.run = request.run();
        this.buffers = new ColumnBuffer[schema.size()];
        request.columns().get(0, schema.size()).stream()
                .forEach(position -> buffers[position] =
                        ColumnBuffer.of(schema.field(position).type()));
        this.settling = settling;
        this.conversion =
                new JsonConversion(findings.types(), MemoryBudget.of(run).record());
        this.converter = new JsonObjectConverter(
                findings.keys(),
                position -> buffers[position],
                "",
                isGuess ? findings.types().inferred : null,
                conversion);
    }

    @Override
    public Chunk process(JsonlBlock block) {
        int rows = fill(block, limit);
        if (block.fault != null) {
            // The row at fault has left some of its values in the buffers.
            fill(block, rows);
        }
        int keys = findings.keys().size();
        if (keys < buffers.length && buffers[keys] instanceof StringColumnBuffer sourceNames) {
            FileLists.fillWithName(sourceNames, block.inputName, rows);
        }
        Column[] columns = new Column[buffers.length];
        for (int position = 0; position < columns.length; position++) {
            ColumnBuffer buffer = buffers[position];
            if (buffer != null) {
                columns[position] = buffer.column();
            }
        }
        return Chunk.of(findings.schema(), rows, columns, null);
    }

    @Override
    public void deliver(JsonlBlock block) {
        if (conversion.hasDoubt) {
            settling.run();
        }
        conversion.notices.forEach(run::notice);
    }

    private int fill(JsonlBlock block, int mostRows) {
        for (ColumnBuffer buffer : buffers) {
            if (buffer != null) {
                buffer.clear();
            }
        }
        return tokens.readRows(block, mostRows, () -> {
            conversion.listRoom = conversion.listShare;
            converter.append(tokens);
        });
    }
}
