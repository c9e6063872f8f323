package io.dstream.sources.internal.block;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A place in a stream, with the bytes that were read beyond it. */
public final class StreamCursor implements TextCursor, AutoCloseable {
    private final InputStream text;
    private final @Nullable LiveText live;
    private byte[] unread = {};
    private int unreadStart;
    private int unreadEnd;
    private boolean isAtStart = true;
    private boolean drained;
    private boolean hasPaused;

    /** Whether all whole records before a pause have been taken, so that there is nothing to do but wait. */
    private boolean isIdle;

    /** Takes over a stream. */
    public StreamCursor(InputStream text) {
        this(text, null);
    }

    /** Takes over a stream, and if it is to be read as it arrives, the way to do that. */
    StreamCursor(InputStream text, @Nullable LiveText live) {
        this.text = text;
        this.live = live;
    }

    @Override
    public boolean isAtStart() {
        return isAtStart;
    }

    @Override
    public boolean readUpTo(int size, TextBlock block) throws IOException {
        block.reserve(size);
        int reused = Math.min(unreadEnd - unreadStart, size - block.length);
        System.arraycopy(unread, unreadStart, block.bytes, block.length, reused);
        unreadStart += reused;
        block.length += reused;
        hasPaused = false;
        if (!drained && block.length < size) {
            block.length += live == null
                    ? text.readNBytes(block.bytes, block.length, size - block.length)
                    : live.read(block.bytes, block.length, size, isIdle);
            hasPaused = live != null && live.hasPaused();
            isIdle = false;
            drained = block.length < size && !hasPaused;
        }
        return drained && unreadStart == unreadEnd;
    }

    @Override
    public boolean hasPaused() {
        return hasPaused;
    }

    @Override
    public void cutAt(int cut, TextBlock block) {
        int count = block.endsFile ? 0 : block.length - cut;
        if (count > unreadStart) {
            int rest = unreadEnd - unreadStart;
            byte[] target = unread.length < count + rest ? new byte[count + rest] : unread;
            System.arraycopy(unread, unreadStart, target, count, rest);
            unread = target;
            unreadStart = count;
            unreadEnd = count + rest;
        }
        unreadStart -= count;
        System.arraycopy(block.bytes, cut, unread, unreadStart, count);
        block.length = cut;
        isAtStart = false;
        isIdle = hasPaused && cut == 0;
    }

    /** A failure to close what was only read loses nothing. */
    @Override
    public void close() {
        IOUtils.closeQuietly(text);
    }
}
