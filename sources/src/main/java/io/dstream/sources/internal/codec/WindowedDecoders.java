package io.dstream.sources.internal.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStream;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.internal.exec.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.SingleXZInputStream;

/** The decoders whose memory is for the writer of a file to choose, held to what a budget allows. */
public final class WindowedDecoders {
    /** Every reader of zstd takes windows of this size, and they lie outside the heap. */
    private static final long USUAL_ZSTD_WINDOW = 128 << 20;

    private static final int LARGEST_ZSTD_WINDOW_LOG = 31;

    /** The default dictionary of xz, and the decoder's own buffers. */
    private static final long USUAL_XZ_MEMORY = 9 << 20;

    private static final String REMEDY =
            ". Raise the heap (-Xmx) or the budget, or decompress it with another program and read that from a pipe";

    private WindowedDecoders() {}

    /** Returns a stream of all frames of zstd, whose windows may be as large as a budget. */
    public static InputStream zstd(InputStream in, long budget) throws IOException {
        NativeLibrary.ZSTD.require();
        long window = Long.highestOneBit(Math.max(budget, USUAL_ZSTD_WINDOW));
        int windowLog = Math.min(Long.numberOfTrailingZeros(window), LARGEST_ZSTD_WINDOW_LOG);
        return new ProxyInputStream(new ZstdInputStream(in).setLongMax(windowLog)) {
            @Override
            protected void handleIOException(IOException failure) throws IOException {
                if (failure instanceof ZstdIOException zstd
                        && zstd.getErrorCode() == Zstd.errFrameParameterWindowTooLarge()) {
                    throw new TooLarge("its zstd window is larger than the " + MemoryBudget.describe(1L << windowLog)
                            + " that the memory budget allows");
                }
                throw failure;
            }
        };
    }

    /** Returns a stream of one member of xz, which tells the size of each array before it allocates it. */
    public static InputStream xz(InputStream in, long budget, LongConsumer allocating) throws IOException {
        long limit = Math.max(budget / 3 * 2, USUAL_XZ_MEMORY);
        ArrayCache arrays = new ArrayCache() {
            @Override
            public byte[] getByteArray(int size, boolean fillWithZeros) {
                allocating.accept(size);
                return super.getByteArray(size, fillWithZeros);
            }
        };
        return new ProxyInputStream(
                new SingleXZInputStream(in, (int) Math.min(limit >> 10, Integer.MAX_VALUE), arrays)) {
            @Override
            protected void handleIOException(IOException failure) throws IOException {
                if (failure instanceof MemoryLimitException xz) {
                    throw new TooLarge(
                            "its xz dictionary takes " + MemoryBudget.describe((long) xz.getMemoryNeeded() << 10)
                                    + ", and the memory budget allows " + MemoryBudget.describe(limit));
                }
                throw failure;
            }
        };
    }

    /** The data may well be sound, but its window does not fit. */
    public static final class TooLarge extends IOException {
        private static final long serialVersionUID = 1;

        private TooLarge(String problem) {
            super(problem + REMEDY);
        }
    }
}
