package io.dstream.cli;

import com.github.luben.zstd.util.ZstdVersion;
import io.dstream.internal.codec.NativeLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.xerial.snappy.OSInfo;

/** Unpacks the native code of Snappy and zstd for the launcher to keep, which their libraries would do in every run. */
final class NativeCodecs {
    private NativeCodecs() {}

    /** Takes the absolute path of a folder to write in, and fails unless the code can be run from there. */
    public static void main(String[] arguments) throws IOException {
        unpack(snappyResource(), NativeLibrary.SNAPPY.copyIn(arguments[0]).toPath());
        unpack(zstdResource(), NativeLibrary.ZSTD.copyIn(arguments[0]).toPath());
    }

    private static String snappyResource() {
        return "/org/xerial/snappy/native/" + OSInfo.getNativeLibFolderPathForCurrentOS() + "/"
                + System.mapLibraryName("snappyjava");
    }

    private static String zstdResource() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return "/" + (system.startsWith("mac") ? "darwin" : system) + "/" + System.getProperty("os.arch") + "/"
                + System.mapLibraryName("zstd-jni-" + ZstdVersion.VERSION);
    }

    private static void unpack(String resource, Path file) throws IOException {
        try (InputStream in = NativeCodecs.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw new NoSuchFileException(resource);
            }
            Files.copy(in, file);
        }
        System.load(file.toString());
    }
}
