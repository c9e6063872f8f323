package io.dstream.fuzz;

import com.sun.management.ThreadMXBean;
import io.dstream.DstreamException;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Gives a parser one input for each seed, and reports the first of each kind of fault. An input stays in the folder
 * named by its seed unless it has passed, so it outlives a crash. To try it alone, start at that seed for one round.
 */
final class Fuzzer {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int LONGEST_MESSAGE = 4000;
    private static final int FRAMES_SHOWN = 8;

    /** Garbage counts too. The heap bounds what is alive. */
    private static final long ALLOCATION_FOR_ANY_INPUT = 256 << 20;

    private static final long ALLOCATION_PER_BYTE = 10_000;

    private final Watchdog watchdog = new Watchdog();
    private final Set<String> kindsOfFault = new HashSet<>();
    private int results;
    private int refusals;

    private Fuzzer() {}

    /** Takes the parser, the first seed, the number of rounds and a folder. */
    public static void main(String[] arguments) throws IOException {
        Parser parser = Parser.valueOf(arguments[0]);
        long firstSeed = Long.parseLong(arguments[1]);
        int rounds = Integer.parseInt(arguments[2]);
        Fuzzer fuzzer = new Fuzzer();
        for (long seed = firstSeed; seed < firstSeed + rounds; seed++) {
            fuzzer.tryInput(parser, seed, Files.createDirectories(Path.of(arguments[3], Long.toString(seed))));
        }
        System.out.printf(
                "%s: %d results, %d refusals, %d kinds of fault%n",
                parser, fuzzer.results, fuzzer.refusals, fuzzer.kindsOfFault.size());
        // Inputs that all pass, or all fail, would test little.
        boolean isMixed = Math.min(fuzzer.results, fuzzer.refusals) >= rounds / 50;
        System.exit(fuzzer.kindsOfFault.isEmpty() && isMixed ? 0 : 1);
    }

    private void tryInput(Parser parser, long seed, Path folder) throws IOException {
        watchdog.watch(seed);
        // The first draws of a Random hardly differ between neighbouring seeds.
        Runnable parse = parser.prepare(folder, new Random(new SplittableRandom(seed).nextLong()));
        long allowed = ALLOCATION_FOR_ANY_INPUT + ALLOCATION_PER_BYTE * sizeOf(folder);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        try {
            expectResultOrClearError(parse);
            long allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
            if (allocated > allowed) {
                throw new AssertionError("It allocated " + (allocated >> 20) + " MiB");
            }
        } catch (RuntimeException | Error fault) {
            if (kindsOfFault.add(kindOf(fault))) {
                report(seed, fault.toString(), fault.getStackTrace());
                return;
            }
        }
        delete(folder);
    }

    private void expectResultOrClearError(Runnable parse) {
        try {
            parse.run();
            results++;
        } catch (DstreamException refusal) {
            String message = refusal.getMessage();
            boolean hasControls = message.replace('\n', ' ').chars().anyMatch(Character::isISOControl);
            if (message.length() > LONGEST_MESSAGE || hasControls || message.contains("java.lang.")) {
                AssertionError unclear = new AssertionError("An unclear message: " + message);
                unclear.setStackTrace(refusal.getStackTrace());
                throw unclear;
            }
            refusals++;
        }
    }

    private static String kindOf(Throwable fault) {
        return fault.getClass() + " at "
                + Stream.of(fault.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("io.dstream."))
                        .findFirst();
    }

    static void report(long seed, String fault, StackTraceElement[] frames) {
        System.out.printf("Seed %d: %.300s%n", seed, Messages.visible(fault));
        Arrays.stream(frames)
                .filter(frame -> frame.equals(frames[0]) || frame.getClassName().startsWith("io.dstream."))
                .limit(FRAMES_SHOWN)
                .forEach(frame -> System.out.println("    at " + frame));
    }

    private static long sizeOf(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
