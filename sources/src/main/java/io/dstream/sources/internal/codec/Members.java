package io.dstream.sources.internal.codec;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads the members of a compressed file as one stream, past the zeros with which tapes and block devices pad them. */
public class Members extends BulkInputStream {
    private final InputStream in;
    private final IOFunction<InputStream, InputStream> opener;
    private InputStream member;

    /** Opens the first member of a stream that supports marks. A member must not read beyond its own end. */
    public Members(InputStream in, IOFunction<InputStream, InputStream> opener) throws IOException {
        this.in = in;
        this.opener = opener;
        this.member = opener.apply(CloseShieldInputStream.wrap(in));
    }

    /** Opens a member other than the first, or all that are left. */
    InputStream openLater(InputStream stored) throws IOException {
        return opener.apply(stored);
    }

    @Override
    protected int readSome(byte[] bytes, int start, int length) throws IOException {
        int count = member.read(bytes, start, length);
        while (count < 0 && skipPadding(in)) {
            member.close();
            // The old member's dictionary must be free before the next one allocates its own.
            member = nullInputStream();
            member = openLater(CloseShieldInputStream.wrap(in));
            count = member.read(bytes, start, length);
        }
        return count;
    }

    /** Tells whether anything follows. */
    static boolean skipPadding(InputStream in) throws IOException {
        int next;
        do {
            in.mark(1);
            next = in.read();
        } while (next == 0);
        in.reset();
        return next > 0;
    }

    @Override
    public void close() throws IOException {
        try (in) {
            member.close();
        }
    }
}
