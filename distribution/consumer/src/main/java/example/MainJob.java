package example;

import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;

/** The README's first example, as a user of the jars writes it. */
public final class MainJob {
    private MainJob() {}

    public static void main(String[] arguments) {
        Pipeline.from(Csv.read(Path.of(arguments[0])))
                .dropNA("speed")
                .segment("trip")
                .diffChunk("speed", 1)
                .aggregate("n = count()", "jump = max(speed_d1)")
                .into(CsvSink.to(System.out, "stdout"));
    }
}
