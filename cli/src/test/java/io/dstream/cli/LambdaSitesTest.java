package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LambdaSitesTest {
    /** Runs a lambda of each kind. It also has wide constants, and methods that are linked in other ways. */
    record Sample(long number) {
        public static void main(String[] arguments) {
            long wide = (1L << 40) + arguments.length;
            DoubleSupplier capturing = () -> wide * 0.123;
            Supplier<List<String>> constructor = ArrayList::new;
            constructor.get().forEach(System.out::println);
            List.<Runnable>of().forEach(Runnable::run);
            System.out.println(new Sample((long) capturing.getAsDouble()));
        }
    }

    /** The launcher would not tell: the JVM passes over a line that matches nothing. */
    @Test
    @Timeout(60)
    void describesLambdasAsTheJvmDoes(@TempDir Path folder) throws IOException, InterruptedException {
        Path list = folder.resolve("classes");
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:DumpLoadedClassList=" + list,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Sample.class.getName())
                .start();
        assertThat(java.waitFor()).isZero();
        String name = Sample.class.getName().replace('.', '/');
        List<String> listed = Files.readAllLines(list).stream()
                .filter(line -> line.startsWith("@lambda-proxy " + name))
                .toList();

        try (DataInputStream classFile = new DataInputStream(Sample.class.getResourceAsStream("/" + name + ".class"))) {
            assertThat(LambdaSites.of(classFile)).hasSize(4).containsExactlyInAnyOrderElementsOf(listed);
        }
    }
}
