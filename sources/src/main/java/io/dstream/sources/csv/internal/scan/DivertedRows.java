package io.dstream.sources.csv.internal.scan;

import io.dstream.Run;
import io.dstream.internal.exec.Transaction;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.csv.internal.split.CsvOptions.Diversion;
import io.dstream.sources.internal.io.MemberCompressor;
import io.dstream.sources.internal.staging.StagedFile;
import io.dstream.sources.internal.staging.StagedStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The draft of the bad rows of one pass. Closing it discards it, unless it was committed. */
interface DivertedRows extends Closeable {
    /** Starts one for an owner that is equal for every scan of one source. */
    static DivertedRows open(Diversion to, Object owner, Run run) throws IOException {
        Path file = to.file();
        return file == null
                ? new ToStream(new StagedStream(Objects.requireNonNull(to.stream()), to.name(), run))
                : new ToFile(file, new StagedFile(file, Transaction.of(run), owner), run);
    }

    void write(byte[] text) throws IOException;

    void commit(boolean hasRows) throws IOException;

    record ToFile(Path target, StagedFile file, Run run) implements DivertedRows {
        @Override
        public void write(byte[] text) throws IOException {
            MemberCompressor.write(text, Compression.of(target).orElse(null), file.stream());
        }

        @Override
        public void commit(boolean hasRows) throws IOException {
            if (hasRows || !Files.exists(target)) {
                file.commit();
                return;
            }
            boolean mayMislead = ShieldedFiles.reading(target, () -> Files.mismatch(target, file.draft())) >= 0;
            file.close();
            if (mayMislead) {
                run.notice("No bad row was found, so " + Messages.visible(target.toString())
                        + " is left as it was. What it holds is not from this run.");
            }
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    record ToStream(StagedStream draft) implements DivertedRows {
        @Override
        public void write(byte[] text) throws IOException {
            draft.stream().write(text);
        }

        @Override
        public void commit(boolean hasRows) {
            draft.commit();
        }

        @Override
        public void close() {
            draft.close();
        }
    }
}
