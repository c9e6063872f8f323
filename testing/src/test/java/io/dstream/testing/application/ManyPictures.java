package io.dstream.testing.application;

import io.dstream.sinks.chart.Chart;
import io.dstream.sources.csv.Csv;
import java.nio.file.Path;

/** A program of {@link OwnProcessTest}: charts whose pixels together take more than the heap. */
final class ManyPictures {
    static final int AT_ONCE = 10;

    private ManyPictures() {}

    public static void main(String[] arguments) {
        for (int index = 0; index < AT_ONCE; index++) {
            Path file = Path.of(arguments[0], index + ".png");
            new Thread(() -> Chart.line("x", "y").save(Csv.parse("x,y\n1,2\n2,3\n"), file)).start();
        }
    }
}
