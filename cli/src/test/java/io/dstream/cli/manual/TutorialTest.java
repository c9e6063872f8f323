package io.dstream.cli.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Follows the tutorial, whose {@code java} blocks are whole files and whose commands start a JVM with a small heap. */
class TutorialTest {
    static final String NAME = "docs/tutorial.md";

    private static final Pattern CLASS_NAME = Pattern.compile("class (\\w+)");
    private static final Pattern COMMAND = Pattern.compile("(?s)\\$ java (?:(-Xmx\\w+) )?-cp \\S+ (\\w+)\n(.*)");

    private final Page page = Page.read(NAME);

    @TempDir
    Path folder;

    @Test
    void theProgramsPrintWhatThePageShowsInAHeapSmallerThanTheirInput() throws Exception {
        compile(page);

        assertThat(page.blocksOf("console")).isNotEmpty();
        for (String block : page.blocksOf("console")) {
            Matcher command = COMMAND.matcher(block);
            assertThat(command.matches()).as(block).isTrue();
            assertThat(run(command.group(1), command.group(2))).isEqualToNormalizingNewlines(command.group(3));
        }
        assertThat(page.text()).contains("-Xmx32m");
        assertThat(Files.size(folder.resolve("readings.csv"))).isGreaterThan(32 << 20);
    }

    @Test
    void theTestPassesUntilItsExpectedValueIsChanged() throws Exception {
        compile(page);
        runBrakingTest();

        compile(new Page(NAME, page.text().replace("2,-4.5", "2,-4.0")));

        assertThatThrownBy(this::runBrakingTest)
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith(page.blocksOf("text").get(0).strip());
    }

    @Test
    void thePomAsksForTheVersionThatIsBuilt() throws IOException {
        Matcher version = Pattern.compile("<dstream.version>(.*?)<")
                .matcher(page.blocksOf("xml").get(0));

        assertThat(version.find()).isTrue();
        assertThat(Files.readString(Page.ROOT.resolve("pom.xml"))).contains("<version>" + version.group(1) + "<");
    }

    private void compile(Page tutorial) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String code : tutorial.blocksOf("java")) {
            String name =
                    CLASS_NAME.matcher(code).results().findFirst().orElseThrow().group(1);
            files.add(Files.writeString(folder.resolve(name + ".java"), code));
        }
        Snippets.compile(files);
    }

    /** Returns all that a program prints, on both streams. */
    private String run(String heapOption, String program) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        if (heapOption != null) {
            command.add(heapOption);
        }
        command.addAll(List.of("-cp", folder + File.pathSeparator + System.getProperty("java.class.path"), program));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s", printed).isZero();
        return printed;
    }

    private void runBrakingTest() throws IOException, ClassNotFoundException {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, TutorialTest.class.getClassLoader())) {
            Class<?> test = loader.loadClass("BrakingTest");
            AnnotationSupport.findAnnotatedMethods(test, Test.class, HierarchyTraversalMode.TOP_DOWN)
                    .forEach(method -> ReflectionSupport.invokeMethod(method, ReflectionSupport.newInstance(test)));
        }
    }
}
