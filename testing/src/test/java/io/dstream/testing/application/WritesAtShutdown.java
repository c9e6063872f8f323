package io.dstream.testing.application;

import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** A program of {@link OwnProcessTest}, which exits amid one write. Its hook makes another, and then waits for the first. */
final class WritesAtShutdown {
    static final int ROWS = 100;

    private WritesAtShutdown() {}

    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        Pipeline table = Pipeline.from(Numbered.rows(ROWS, 1));
        CompletableFuture<Void> isWriting = new CompletableFuture<>();
        CompletableFuture<Void> mayGoOn = new CompletableFuture<>();
        CompletableFuture<Long> first = CompletableFuture.supplyAsync(() -> table.filter((chunk, kept) -> {
                    isWriting.complete(null);
                    mayGoOn.join();
                })
                .into(FileFormat.CSV.sink(folder)));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                table.into(FileFormat.PARQUET.sink(folder));
            } finally {
                mayGoOn.complete(null);
            }
            first.join();
        }));
        isWriting.join();
        System.exit(0);
    }
}
