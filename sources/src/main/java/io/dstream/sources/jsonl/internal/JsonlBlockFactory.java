package io.dstream.sources.jsonl.internal;

import io.dstream.Run;
import io.dstream.internal.convert.JsonTokens;
import io.dstream.sources.internal.block.BlockFormat;
import io.dstream.sources.internal.block.LineCutter;
import io.dstream.sources.internal.block.TextCursor;
import io.dstream.sources.internal.io.DecodedText;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Cuts the inputs of JSON Lines into blocks, for one pass. */
record JsonlBlockFactory(InputSnapshot inputs, boolean isMultiline, boolean isLive, int blockSize, Run run)
        implements BlockFormat<JsonlBlock> {
    /** Returns that of a pass whose job takes so many bytes for each byte of a block. */
    static JsonlBlockFactory of(InputSnapshot inputs, JsonlOptions options, long expansion, Run run) {
        return new JsonlBlockFactory(
                inputs,
                options.isMultiline,
                options.onlyDeclared && !options.isMultiline && inputs.hasPipes(),
                BlockFormat.affordableSize(expansion, run),
                run);
    }

    /** Tells whether its blocks are so short that reading them costs more than parsing them. */
    boolean isCramped() {
        return blockSize < LARGEST_BLOCK / 16;
    }

    @Override
    public JsonlBlock newBlock() {
        return new JsonlBlock();
    }

    @Override
    public long firstRecordAt(int input) throws IOException {
        try (DecodedText text = decode(inputs.list().get(input).open(run))) {
            boolean hasRanges =
                    text.encoding().equals(StandardCharsets.UTF_8) && (!isMultiline || isArray(text.stream()));
            return hasRanges ? text.markLength() : ONLY_IN_ORDER;
        }
    }

    private static boolean isArray(InputStream text) throws IOException {
        int first = text.read();
        while (JsonTokens.isSpace((byte) first)) {
            first = text.read();
        }
        return first == '[';
    }

    @Override
    public InputStream open(int input) throws IOException {
        return decode(inputs.list().get(input).open(run)).stream();
    }

    private static DecodedText decode(InputStream stored) throws IOException {
        return DecodedText.open(new BufferedInputStream(stored), StandardCharsets.UTF_8, CodingErrorAction.REPORT);
    }

    @Override
    public Cutter<JsonlBlock> newCutter(int input, TextCursor text) {
        return isMultiline
                ? new MultilineCutter(inputs.list().get(input), text, blockSize, run)
                : new LineCutter<>(inputs.list().get(input), "jsonl", text, blockSize, run);
    }
}
