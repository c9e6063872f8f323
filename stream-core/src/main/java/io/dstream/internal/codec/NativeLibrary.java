package io.dstream.internal.codec;

import io.dstream.ResourceException;
import io.dstream.internal.text.Messages;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The compression libraries that unpack native code into the JVM's temporary folder when they are first used,
 * unless the command's launcher keeps a copy of it.
 */
public final class NativeLibrary {
    public static final NativeLibrary ZSTD =
            new NativeLibrary("com.github.luben.zstd.Zstd", "zstd-jni", "ZstdTempFolder", "ZstdNativePath");

    public static final NativeLibrary SNAPPY = new NativeLibrary(
            "org.xerial.snappy.Snappy", "snappyjava", "org.xerial.snappy.tempdir", "org.xerial.snappy.lib.path");

    private static final int ROOM_TO_UNPACK = 1 << 20;

    private final String entryClass;
    private final String name;
    private final String folderProperty;
    private final String copyProperty;
    private volatile boolean isLoaded;

    private NativeLibrary(String entryClass, String name, String folderProperty, String copyProperty) {
        this.entryClass = entryClass;
        this.name = name;
        this.folderProperty = folderProperty;
        this.copyProperty = copyProperty;
    }

    /** Returns where the copy of the native code lies in the launcher's folder. */
    public File copyIn(String folder) {
        return new File(folder, System.mapLibraryName(name));
    }

    /** Loads the library unless it is loaded, and throws if that fails. Call it before any use of the library. */
    public void require() {
        if (!isLoaded) {
            load();
            isLoaded = true;
        }
    }

    private void load() {
        preferCopy();
        String folder = System.getProperty(folderProperty, System.getProperty("java.io.tmpdir"));
        try {
            // Where snappy-java cannot write, it prints a stack trace of its own.
            if (this == SNAPPY && System.getProperty(copyProperty) == null) {
                tryWriting(Path.of(folder));
            }
            Class.forName(entryClass);
        } catch (IOException | LinkageError unusable) {
            ResourceException failure = unloadable("the compression library", folder);
            failure.addSuppressed(unusable);
            throw failure;
        } catch (ClassNotFoundException missing) {
            throw new ResourceException("The class " + entryClass + " is missing. Add its jar to the class path.");
        }
    }

    /** The launcher cannot name the copy to the library itself, since its folder may be deleted in the middle of a run. */
    private void preferCopy() {
        String folder = System.getProperty("dstream.nativeCodecs");
        if (folder != null
                && System.getProperty(copyProperty) == null
                && copyIn(folder).isFile()) {
            System.setProperty(
                    copyProperty, this == SNAPPY ? folder : copyIn(folder).getPath());
        }
    }

    /** Returns the failure of a library whose native code could not be unpacked into a folder, or run from there. */
    public static ResourceException unloadable(String library, String folder) {
        return new ResourceException(Messages.visible("Cannot load " + library + " from " + folder)
                + ". The folder needs free space, and must allow programs to run."
                + " Name another with the JVM's option -Djava.io.tmpdir=DIR, which the command takes in JAVA_OPTS.");
    }

    private static void tryWriting(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            Files.createDirectories(folder);
        }
        Path probe = Files.createTempFile(folder, "dstream-", ".tmp");
        try {
            Files.write(probe, new byte[ROOM_TO_UNPACK]);
        } finally {
            Files.delete(probe);
        }
    }
}
