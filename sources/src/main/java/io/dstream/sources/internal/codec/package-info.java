/**
 * Reads and writes the frames and members of compressed streams.
 *
 * <p>commons-compress mistakes some text for bzip2, so the extension decides, and it is far slower than the native
 * libraries at Snappy and lz4. The frames of those two are read here, because snappy-java allocates by unchecked
 * lengths and lz4-java refuses linked blocks. jlibdeflate inflates only whole members, as does Intel's GKL, so a long
 * gzip member goes to the JDK. The default xz encoder takes 94 MiB, so {@code MemberCompressor} sizes it to the member.
 * Call {@code NativeLibrary.require} before using zstd-jni or snappy-java.
 */
@NullMarked
package io.dstream.sources.internal.codec;

import org.jspecify.annotations.NullMarked;
