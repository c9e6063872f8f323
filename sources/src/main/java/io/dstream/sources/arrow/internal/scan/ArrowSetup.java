package io.dstream.sources.arrow.internal.scan;

import io.dstream.ResourceException;
import java.nio.ByteBuffer;
import java.util.List;

/** What Arrow needs of the program that uses it. This class names none of Arrow's, so that it loads without them. */
public final class ArrowSetup {
    /** The allocator that we ask for, and the one that Spark brings, under its new name and its old one. */
    private static final List<String> ALLOCATORS = List.of(
            "org/apache/arrow/memory/unsafe/UnsafeAllocationManager.class",
            "org/apache/arrow/memory/netty/NettyAllocationManager.class",
            "org/apache/arrow/memory/NettyAllocationManager.class");

    private static boolean isReady;

    private ArrowSetup() {}

    /** Throws, saying what to add, unless Arrow can run. */
    public static synchronized void require() {
        if (isReady) {
            return;
        }
        ClassLoader loader = ArrowSetup.class.getClassLoader();
        try {
            Class.forName("org.apache.arrow.vector.VectorSchemaRoot", false, loader);
            Module memory = Class.forName("org.apache.arrow.memory.BufferAllocator", false, loader)
                    .getModule();
            if (ALLOCATORS.stream().allMatch(name -> loader.getResource(name) == null)
                    || !ArrowSetup.class.getModule().canRead(memory)) {
                throw missing();
            }
            if (!ByteBuffer.class.getModule().isOpen("java.nio", memory)) {
                throw new ResourceException(
                        "Arrow needs access to java.nio. Start Java with --add-opens=java.base/java.nio="
                                + (memory.isNamed() ? memory.getName() : "ALL-UNNAMED") + ".");
            }
        } catch (ClassNotFoundException | NoClassDefFoundError absent) {
            throw missing();
        }
        isReady = true;
    }

    private static ResourceException missing() {
        return new ResourceException(
                "Arrow is an optional dependency. Add arrow-vector and arrow-memory-unsafe, of the group"
                        + " org.apache.arrow. A modular application must also require org.apache.arrow.vector and"
                        + " org.apache.arrow.memory.unsafe.");
    }
}
