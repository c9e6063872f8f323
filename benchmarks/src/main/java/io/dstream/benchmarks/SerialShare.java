package io.dstream.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dstream.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds how much of a command's processor time, in a warm JVM with 16 threads, cannot run beside other work. */
public final class SerialShare {
    private static final int WARM_UPS = 2;
    private static final Pattern TOTALS =
            Pattern.compile("Processor time: ([\\d.]+) s, of which ([\\d.]+) s is serial");

    private SerialShare() {}

    /** Takes the command's arguments. It prints what the command does and then the share, and has the command's status. */
    public static void main(String[] arguments) {
        List<String> line = new ArrayList<>(List.of("--threads", "16", "--profile"));
        line.addAll(List.of(arguments));
        for (int run = 0; run < WARM_UPS; run++) {
            Main.run(
                    line,
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream(),
                    OutputStream.nullOutputStream());
        }
        ByteArrayOutputStream profile = new ByteArrayOutputStream();
        int status = Main.run(line, InputStream.nullInputStream(), System.out, profile);
        System.err.print(profile.toString(UTF_8));
        System.out.println(share(profile.toString(UTF_8)));
        System.exit(status);
    }

    private static double share(String profile) {
        double total = 0;
        double serial = 0;
        Matcher totals = TOTALS.matcher(profile);
        while (totals.find()) {
            total += Double.parseDouble(totals.group(1));
            serial += Double.parseDouble(totals.group(2));
        }
        if (total == 0) {
            throw new IllegalStateException("The profile gives no processor time.");
        }
        return serial / total;
    }
}
