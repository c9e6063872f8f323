package io.dstream.samples;

import io.dstream.Source;
import io.dstream.transforms.Pipeline;
import java.util.stream.Stream;

/** A source and a step of one's own, among the built-in ones: the highest value in each number's Collatz sequence. */
public final class OwnSourceAndStep {
    private OwnSourceAndStep() {}

    /** Takes the last number to start from, and prints those whose sequence climbs higher than any before. */
    public static void main(String[] arguments) {
        try (Stream<Peak> records = newHighs(Long.parseLong(arguments[0])).records(Peak.class)) {
            records.forEach(peak -> System.out.println(peak.start() + " climbs to " + peak.peak()));
        }
    }

    static Pipeline newHighs(long lastStart) {
        return Pipeline.from(Source.of(new CollatzSequences(lastStart)))
                .segment("start")
                .aggregate("peak = max(value)")
                .then(new RunningMaximum("peak"))
                .filter("peak = highest")
                .segment("peak")
                .aggregate("start = first(start)");
    }

    private record Peak(long start, long peak) {}
}
