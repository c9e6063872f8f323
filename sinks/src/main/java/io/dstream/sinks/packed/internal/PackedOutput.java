package io.dstream.sinks.packed.internal;

import io.dstream.DataException;
import io.dstream.ResourceException;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.staging.StagedFile;
import io.dstream.sources.packed.internal.MatrixDescription;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;

/**
 * Where a matrix and its description go.
 *
 * @param matrix takes the values
 * @param completion is given what writes the description, and makes both final
 */
public record PackedOutput(Destination.Output matrix, Consumer<IOConsumer<OutputStream>> completion) {
    /** Starts a file, and gives it and the description beside it their names together. */
    public static PackedOutput toFile(Path path) {
        try {
            if (StagedFile.isSpecial(path) || Compression.of(path).isPresent()) {
                throw new IOException("a packed matrix must be a plain file, not a pipe, a device or compressed");
            }
            requireNoStranger(MatrixDescription.beside(path));
            StagedFile matrix = new StagedFile(path);
            return new PackedOutput(
                    Destination.Output.of(path, matrix), describing -> commit(path, matrix, describing));
        } catch (IOException failure) {
            throw ResourceException.unwritable(path, failure);
        }
    }

    /** Writes to streams, which are flushed but not closed. */
    public static PackedOutput toStreams(OutputStream values, OutputStream json, String name) {
        Destination.Output matrix = Destination.of(values, name).open();
        Destination.Output description = Destination.of(json, name + ".json").open();
        return new PackedOutput(matrix, describing -> {
            matrix.complete();
            description.write(describing);
            description.complete();
        });
    }

    /** The user named only the matrix, so the file beside it may be replaced only if it describes one. */
    private static void requireNoStranger(Path description) throws IOException {
        try {
            if (ShieldedFiles.isRegularFile(description) && ShieldedFiles.size(description) > 0) {
                MatrixDescription.read(description);
            }
        } catch (DataException unrelated) {
            throw new IOException(
                    "its description would replace " + Messages.visible(description.toString())
                            + ", which is something else. Move that away, or choose another name",
                    unrelated);
        }
    }

    private static void commit(Path path, StagedFile matrix, IOConsumer<OutputStream> describing) {
        Path atFault = MatrixDescription.beside(path);
        try (StagedFile description = new StagedFile(atFault)) {
            describing.accept(description.stream());
            atFault = path;
            matrix.commitWith(description);
        } catch (IOException failure) {
            throw ResourceException.unwritable(atFault, failure);
        }
    }
}
