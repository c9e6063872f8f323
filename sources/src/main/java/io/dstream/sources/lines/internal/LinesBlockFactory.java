package io.dstream.sources.lines.internal;

import io.dstream.Run;
import io.dstream.internal.exec.Transaction;
import io.dstream.sources.internal.block.BlockFormat;
import io.dstream.sources.internal.block.LineCutter;
import io.dstream.sources.internal.block.TextCursor;
import io.dstream.sources.internal.io.DecodedText;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Cuts plain text into blocks, for one pass.
 *
 * @param encodings those of the inputs that have been opened, since a byte order mark overrules what was declared
 */
record LinesBlockFactory(InputSnapshot inputs, Charset declared, Map<Integer, Charset> encodings, Run run)
        implements BlockFormat<LinesBlock> {
    /** What a byte becomes if all lines are empty: bounds, with room to grow, and three columns. */
    private static final int EXPANSION = 40;

    static LinesBlockFactory of(LinesOptions options, Run run) {
        InputSnapshot inputs = Transaction.of(run)
                .inputs()
                .openingOf(options, InputSnapshot.class, () -> InputSnapshot.pinning(options.inputs));
        return new LinesBlockFactory(inputs, options.encoding, new ConcurrentHashMap<>(), run);
    }

    @Override
    public int blockSize() {
        return BlockFormat.affordableSize(EXPANSION, run);
    }

    @Override
    public boolean isLive() {
        return inputs.hasPipes();
    }

    @Override
    public LinesBlock newBlock() {
        return new LinesBlock();
    }

    @Override
    public long firstRecordAt(int input) throws IOException {
        try (DecodedText text = decode(input)) {
            return text.encoding().equals(StandardCharsets.UTF_8) ? text.markLength() : ONLY_IN_ORDER;
        }
    }

    @Override
    public InputStream open(int input) throws IOException {
        return decode(input).stream();
    }

    private DecodedText decode(int input) throws IOException {
        DecodedText text = DecodedText.open(inputs.list().get(input).open(run), declared, CodingErrorAction.REPLACE);
        encodings.put(input, text.encoding());
        return text;
    }

    @Override
    public Cutter<LinesBlock> newCutter(int input, TextCursor text) {
        return new LineCutter<>(inputs.list().get(input), "lines", text, blockSize(), run) {
            @Override
            protected void label(LinesBlock block) {
                block.encoding = encodings.getOrDefault(input, declared);
            }
        };
    }
}
