package io.dstream.cli;

import io.dstream.cli.console.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Runs the commonest jobs on a tiny table. The launcher archives the classes that this loads, to start sooner. */
final class Training {
    private static final int TERMINAL_WIDTH = 80;

    private static final String TABLE = """
            trip,time,speed,gear,road
            1,2026-01-01T00:00:00,10.5,1,urban
            1,2026-01-01T00:00:01,,2,urban
            1,2026-01-01T00:00:02,13.25,2,"ramp, north"
            1,2026-01-01T00:00:03,19.0,3,highway
            1,2026-01-01T00:00:04,2.05e1,3,highway
            2,2026-01-01T00:00:05,0.0,0,rural
            """;

    /** Spaces part the words, and {@code @} stands for the folder. */
    private static final List<String> JOBS = List.of(
            "read @a.csv",
            "read @a.csv then count",
            "read @a.csv then schema",
            "read @a.csv then select trip speed then mutate double=speed*2 then head 3",
            "read @a.csv.gz then filter speed>10 then write @b.csv",
            "read @a.csv then drop-na speed then filter gear>0 then segment trip then diff-chunk speed --order 2"
                    + " then unsegment then aggregate n=count() squares=sum(speed_d2*speed_d2) latest=max(time)",
            "read @a.csv then drop-na speed then segment trip then diff-chunk speed"
                    + " then aggregate n=count() jump=max(speed_d1)",
            "read @a.csv then write @a.dstream",
            "read @a.dstream then filter gear>0"
                    + " then aggregate speeds=sum(speed) gears=sum(gear) top=max(speed) last_road=max(road)",
            "read @a.csv then join @a.csv --on trip,time then aggregate n=count() typical=mean(speed) spread=sd(speed)"
                    + " --by road then sort n:desc road then write @a.parquet",
            "read @a.parquet then aggregate rows=sum(n)");

    private Training() {}

    /** Takes a folder to write in. */
    public static void main(String[] arguments) throws IOException {
        run(Path.of(arguments[0]), System.err);
    }

    /** Runs each job as if on a terminal and as if in a pipe. One that fails says so, and the others still run. */
    static void run(Path folder, OutputStream err) throws IOException {
        Files.writeString(folder.resolve("a.csv"), TABLE);
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.csv.gz")))) {
            gzip.write(TABLE.getBytes(StandardCharsets.UTF_8));
        }
        InputStream in = InputStream.nullInputStream();
        OutputStream out = OutputStream.nullOutputStream();
        for (String job : JOBS) {
            List<String> words = Stream.of(job.split(" ", -1))
                    .map(word -> word.replace("@", folder + "/"))
                    .toList();
            Main.run(words, new Console(in, out, err, TERMINAL_WIDTH, true));
            Main.run(words, in, out, err);
        }
    }
}
