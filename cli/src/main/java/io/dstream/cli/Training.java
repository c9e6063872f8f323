package io.dstream.cli;

import io.dstream.cli.console.Console;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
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

    private static final String ROADS = """
            road,lanes,opened
            urban,2,1990-05-01
            highway ,4,2001-11-30
            rural,1,1975-02-14
            """;

    /** Enough for several blocks, so that workers start. */
    private static final int LONG_TABLE_ROWS = 40_000;

    /** Spaces part the words, except between backticks. */
    private static final Pattern WORD = Pattern.compile("`[^`]*`|[^ ]+");

    /** {@code @} stands for the folder. */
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
            "read @a.csv then write @a.jsonl.zst",
            "read @a.jsonl.zst then write @a.arrow --compression lz4",
            "read @a.arrow then write @b.csv.gz",
            "read @long.csv then write @b.arrow --compression lz4",
            "read @b.arrow then mutate gap=time-time then write @d.parquet",
            "read @d.parquet then filter gear>0 then aggregate last=max(time) --by road",
            "read @a.csv then write @a.dstream",
            "read @a.dstream then filter gear>0"
                    + " then aggregate speeds=sum(speed) gears=sum(gear) top=max(speed) last_road=max(road)",
            "read @a.csv then join @a.csv --on trip,time then aggregate n=count() typical=mean(speed) spread=sd(speed)"
                    + " --by road then sort n:desc road then write @a.parquet",
            "read @a.parquet then aggregate rows=sum(n)",
            "read @a.csv then rename speed=pace then write @c.parquet",
            "read @c.parquet then filter `pace between 0.05 and 20` then aggregate total=sum(pace*1234567.891)",
            "read @long.csv then write @b.parquet --compression snappy",
            "read @b.parquet then join @a.parquet --on road then filter `gear > 1 and n > 0 and road != 'x' and trip >= gear`"
                    + " then aggregate n=count() last=max(time) --by upper(road),gear",
            "read @roads.csv then join @a.csv --on road then join [ read @a.csv then aggregate n=count_distinct(gear) --by trip ] --on trip"
                    + " then filter `opened < '2026-01-01' and n > 1 and (road in ('urban', 'rural') and speed between 1 and 50.5 or road != 'highway' and gear in (1, 2))`"
                    + " then aggregate `share = round(sum(case when starts_with(road, 'u') then speed * (1 - lanes) else 0 end) / 7, 2)` --by `road, year = year(opened)` then sort share:desc road then head 2",
            "read @a.csv then join [ read @roads.csv then filter `not matches(road, '^u.*[a-z]+n')` ] --on road --how left"
                    + " then join [ read @roads.csv then filter `lanes < 3` ] --on gear --right-on lanes --how anti"
                    + " then join [ read @a.csv then filter gear>trip ] --on trip --how semi"
                    + " then mutate `code = concat(upper(substr(road, 1, 2)), coalesce(lanes, 0))` then filter `contains(code, 'R')` then select code gear then distinct",
            "read @a.csv then window usual=mean(speed) --by trip then window top=max(speed) then filter speed<0.9*top then aggregate middle=median(usual) --by road",
            "read @a.csv then fill-na speed --forward --by trip then window change=speed-lag(speed) --by trip then window recent=mean(change) --rows 2 --by trip"
                    + " then sort recent:desc then window place=row_number() --by trip then filter place<=2",
            "read @a.csv then asof-join @a.csv --on time --by trip then resample time n=count() r=corr(speed,gear) --every 1h --by road",
            "read @a.csv then pivot --id trip --names gear --values speed --aggregate mean then write @b.csv",
            "read @long.csv then aggregate n=sum(gear) top=max(gear)-min(gear) --by trip then write @b.csv",
            "read @long.csv then window top=max(gear) --span 1h --on time --by road then window n=sum(gear) --expanding"
                    + " then join @long.csv --on trip then sort road then segment road --gap time=1m then count");

    private Training() {}

    /** Takes a folder to write in. There it leaves the file {@code lambdas}, with more lines for the list of classes. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        run(Path.of(arguments[0]), System.err);
        Files.write(Path.of(arguments[0], "lambdas"), loadOwnClasses());
    }

    /** The first class that is not in the archive has the JVM open every jar before its own. Returns their lambdas. */
    private static List<String> loadOwnClasses() throws IOException, ClassNotFoundException {
        List<String> lambdas = new ArrayList<>();
        ClassLoader loader = Training.class.getClassLoader();
        for (URL manifest : Collections.list(loader.getResources(JarFile.MANIFEST_NAME))) {
            JarFile jar = ((JarURLConnection) manifest.openConnection()).getJarFile();
            for (JarEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (name.startsWith("io/dstream/") && name.endsWith(".class") && !name.contains("-")) {
                    Class.forName(name.replace(".class", "").replace('/', '.'), false, loader);
                    try (DataInputStream classFile =
                            new DataInputStream(new BufferedInputStream(jar.getInputStream(entry)))) {
                        lambdas.addAll(LambdaSites.of(classFile));
                    }
                }
            }
        }
        return lambdas;
    }

    /** Runs each job as if on a terminal and as if in a pipe. One that fails says so, and the others still run. */
    static void run(Path folder, OutputStream err) throws IOException {
        Files.writeString(folder.resolve("a.csv"), TABLE);
        Files.writeString(folder.resolve("roads.csv"), ROADS);
        StringBuilder longTable = new StringBuilder("trip,time,gear,road\n");
        for (int row = 0; row < LONG_TABLE_ROWS; row++) {
            longTable
                    .append(row)
                    .append(",2026-01-01T00:00:00.125,3,road ")
                    .append(row % 100)
                    .append('\n');
        }
        Files.writeString(folder.resolve("long.csv"), longTable);
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.csv.gz")))) {
            gzip.write(TABLE.getBytes(StandardCharsets.UTF_8));
        }
        InputStream in = InputStream.nullInputStream();
        OutputStream out = OutputStream.nullOutputStream();
        for (String job : JOBS) {
            List<String> words = WORD.matcher(job)
                    .results()
                    .map(word -> word.group().replace("`", "").replace("@", folder + "/"))
                    .toList();
            Main.run(words, new Console(in, out, err, TERMINAL_WIDTH, true));
            Main.run(words, in, out, err);
        }
    }
}
