package io.dstream.sources.internal.io;

import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.codec.MemoryPermits;
import io.dstream.sources.internal.codec.StreamCodecs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Compresses the members of one output within a share of the budget. An encoder is no larger than its text needs, and only
 * as many run at once as fit.
 */
public final class MemberCompressor {
    private static final int SMALLEST_WINDOW = 1 << 16;

    private final Compression compression;
    private final MemoryPermits memory;
    private final int largestWindow;

    public MemberCompressor(Compression compression, MemoryBudget budget) {
        long share = budget.workspace();
        int window = StreamCodecs.WINDOW;
        while (window > SMALLEST_WINDOW && StreamCodecs.encoderBytes(compression, window) > share) {
            window /= 2;
        }
        this.compression = compression;
        this.memory = new MemoryPermits(share);
        this.largestWindow = window;
    }

    /** Writes some text, as one member if there is a compression, to a stream that stays open. */
    public static void write(byte[] text, @Nullable Compression compression, OutputStream stream) throws IOException {
        OutputStream plain = CloseShieldOutputStream.wrap(stream);
        try (OutputStream out = compression == null ? plain : compression.compress(plain)) {
            out.write(text);
        }
    }

    /** Writes text as one member. Any thread may call it. */
    public void compress(ByteArrayOutputStream text, ByteArrayOutputStream packed) throws IOException {
        int window = Math.max(SMALLEST_WINDOW, Math.min(text.size(), largestWindow));
        memory.run(
                StreamCodecs.encoderBytes(compression, window),
                () -> StreamCodecs.compressWhole(compression, text.toByteArray(), packed, window));
    }
}
