package io.dstream.cli.files;

import io.dstream.ResourceException;
import io.dstream.internal.exec.Transaction;
import io.dstream.sources.internal.staging.StagedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.function.IOConsumer;

/** A small file that a step saves beside the table. It appears only if the whole command succeeds. */
public final class SideFile {
    private SideFile() {}

    /** Writes it, in place of what the same owner wrote in an earlier pass. */
    public static void save(String name, Object owner, IOConsumer<OutputStream> contents) {
        Transaction command = Objects.requireNonNull(Transaction.current());
        try (StagedFile file = new StagedFile(Path.of(name), command, owner)) {
            contents.accept(file.stream());
            file.commit();
        } catch (IOException failure) {
            throw ResourceException.unwritable(name, failure);
        }
    }
}
