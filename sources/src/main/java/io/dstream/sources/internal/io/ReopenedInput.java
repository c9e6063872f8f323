package io.dstream.sources.internal.io;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Opener;
import io.dstream.sources.internal.codec.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A user's streams, one for each pass. Those that are read to their end must prove to hold the same bytes. */
final class ReopenedInput implements Input {
    private record Digest(long length, long checksum) {}

    private final Opener<? extends InputStream> opener;
    private final String name;
    private final AtomicReference<@Nullable Digest> first = new AtomicReference<>();

    ReopenedInput(Opener<? extends InputStream> opener, String name) {
        this.opener = opener;
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public InputStream open(Run run) throws IOException {
        InputStream stream = Objects.requireNonNull(opener.open(), "The opener gave no stream.");
        return new BulkInputStream() {
            private final CRC32C checksum = new CRC32C();
            private long length;

            @Override
            protected int readSome(byte[] bytes, int offset, int most) throws IOException {
                int count = stream.read(bytes, offset, most);
                if (count < 0) {
                    requireAsFirst(new Digest(length, checksum.getValue()));
                } else {
                    checksum.update(bytes, offset, count);
                    length += count;
                    RunContext.of(run).countBytesRead(count);
                }
                return count;
            }

            @Override
            public void close() throws IOException {
                stream.close();
            }
        };
    }

    private void requireAsFirst(Digest digest) {
        if (!first.compareAndSet(null, digest) && !digest.equals(first.get())) {
            throw new ResourceException(Messages.aboutFile(
                    name,
                    " gave other bytes than when it was first read. Its opener must give a new stream of the same bytes"
                            + " each time. For new contents, make a new source."));
        }
    }
}
