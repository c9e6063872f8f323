package io.dstream.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ReportServerTest {
    private static final int ROWS = 25_000;
    private static final int REQUESTS = 32;
    private static final String HEADER = "customer,amount";

    private record Payment(String customer, long amount) {
        String line() {
            return customer + "," + amount;
        }
    }

    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void manyRequestsAtOnceGetRightAnswersFromASmallHeap(@TempDir Path folder) throws Exception {
        Random random = new Random(1);
        List<Payment> payments = Stream.generate(
                        () -> new Payment("name ".repeat(30) + random.nextInt(ROWS), random.nextInt(10_000)))
                .limit(ROWS)
                .toList();
        Path file = Files.writeString(
                folder.resolve("payments.csv"), csv(HEADER, payments.stream().map(Payment::line)));
        Map<String, Long> checksums = checksumsOfReports(payments);

        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ReportServer.class.getName(),
                        file.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        ExecutorService clients = Executors.newFixedThreadPool(REQUESTS);
        try {
            String address = server.inputReader(UTF_8).readLine();
            List<String> paths = List.copyOf(checksums.keySet());
            CountDownLatch unanswered = new CountDownLatch(REQUESTS);
            List<Callable<Long>> requests = new ArrayList<>();
            for (int index = 0; index < REQUESTS; index++) {
                String url = address + paths.get(index % paths.size());
                requests.add(() -> checksumOf(url, unanswered));
            }
            List<Future<Long>> answers = clients.invokeAll(requests);

            for (int index = 0; index < REQUESTS; index++) {
                assertThat(answers.get(index).get()).isEqualTo(checksums.get(paths.get(index % paths.size())));
            }
            assertThat(connect(address + "/other").getResponseCode()).isEqualTo(HttpURLConnection.HTTP_NOT_FOUND);
            Files.delete(file);
            assertThatThrownBy(() -> checksumOf(address + "/sorted", unanswered))
                    .isInstanceOf(IOException.class);
        } finally {
            clients.shutdownNow();
            server.destroyForcibly().waitFor();
        }
    }

    private static Map<String, Long> checksumsOfReports(List<Payment> payments) {
        Map<String, Long> totals = payments.stream()
                .collect(groupingBy(Payment::customer, LinkedHashMap::new, summingLong(Payment::amount)));
        Stream<Payment> sorted = payments.stream().sorted(Comparator.comparingLong(Payment::amount));
        return Map.of(
                "/sorted",
                checksum(HEADER, sorted.map(Payment::line)),
                "/totals",
                checksum("customer,total", totals.keySet().stream().map(name -> name + "," + totals.get(name))),
                "/with-totals",
                checksum(
                        HEADER + ",total",
                        payments.stream().map(each -> each.line() + "," + totals.get(each.customer()))));
    }

    private static String csv(String header, Stream<String> lines) {
        return lines.collect(joining("\n", header + "\n", "\n"));
    }

    private static long checksum(String header, Stream<String> lines) {
        CRC32 checksum = new CRC32();
        checksum.update(csv(header, lines).getBytes(UTF_8));
        return checksum.getValue();
    }

    private static HttpURLConnection connect(String url) throws IOException {
        return (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
    }

    /** Reads on only when all requests have their first rows, so that all runs hold their memory at the same time. */
    private static long checksumOf(String url, CountDownLatch unanswered) throws IOException, InterruptedException {
        CRC32 checksum = new CRC32();
        try (InputStream body = new CheckedInputStream(connect(url).getInputStream(), checksum)) {
            body.readNBytes(1000);
            unanswered.countDown();
            unanswered.await();
            body.transferTo(OutputStream.nullOutputStream());
        } finally {
            unanswered.countDown();
        }
        return checksum.getValue();
    }
}
