package io.dstream.samples;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.dstream.Cancellation;
import io.dstream.Settings;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Serves reports on a file of payments, on loopback. Each request is a run, and all runs share the default memory budget, so a heap
 * of 256 MB does for any size of file.
 */
public final class ReportServer {
    private static final int REQUESTS_AT_ONCE = 32;
    private static final int MINUTES_FOR_REQUEST = 5;

    private final Map<String, Pipeline> reports;

    /** Answers requests, and lends the threads that are idle to the runs of the others. */
    private final ExecutorService pool = Executors.newFixedThreadPool(REQUESTS_AT_ONCE);

    private ReportServer(Path file) {
        Pipeline payments = Pipeline.from(Csv.read(file));
        Pipeline totals = payments.aggregate(List.of("customer"), "total = sum(amount)");
        reports = Map.of(
                "/sorted", payments.sort("amount"),
                "/totals", totals,
                "/with-totals", payments.join(totals, "customer"));
    }

    /** Takes a CSV file with the columns {@code customer} and {@code amount}, and prints where it listens. */
    public static void main(String[] arguments) throws IOException {
        ReportServer reports = new ReportServer(Path.of(arguments[0]));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(reports.pool);
        server.createContext("/", reports::answer);
        server.start();
        System.out.println("http://localhost:" + server.getAddress().getPort());
    }

    /** After a failure the exchange is not closed, so the server drops the connection, and a cut report cannot pass for a whole one. */
    private void answer(HttpExchange exchange) throws IOException {
        Pipeline report = reports.get(exchange.getRequestURI().getPath());
        if (report == null) {
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
        } else {
            Cancellation timeout = new Cancellation();
            CompletableFuture.delayedExecutor(MINUTES_FOR_REQUEST, TimeUnit.MINUTES, Runnable::run)
                    .execute(timeout::cancel);
            exchange.getResponseHeaders().set("Content-Type", "text/csv; charset=utf-8");
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
            report.with(Settings.defaults().withExecutor(pool).withCancellation(timeout))
                    .into(CsvSink.to(exchange.getResponseBody(), "the response"));
        }
        exchange.close();
    }
}
