package io.dstream.benchmarks;

/** Shows what a JVM alone takes to start and stop. */
public final class EmptyJob {
    private EmptyJob() {}

    /** Does nothing. */
    public static void main(String[] arguments) {}
}
