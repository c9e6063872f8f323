package io.dstream.cli.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.cli.CommandCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the manual. Each page has a folder of its own, with the sample data, in which first its commands run
 * ({@link Transcript}) and then its Java ({@link Snippets}). The tutorial has {@link TutorialTest}.
 */
class DocumentationTest {
    private static final String SPARK_PAGE = "docs/spark.md";
    private static final Set<String> CHECKED_LANGUAGES = Set.of("console", "java", "text");

    /** Every other block, by its page and first word. They are diagrams, build the project, or need other programs. */
    private static final List<String> NOT_RUN = List.of(
            "README.md ./mvnw",
            "README.md java",
            "docs/architecture.md ./mvnw",
            "docs/architecture.md flowchart",
            "docs/command-line.md bin/dstream",
            "docs/jdbc.md export",
            "docs/packed.md import",
            "docs/spark.md ./mvnw",
            "docs/tutorial.md <project>",
            "docs/tutorial.md mvn");

    private static Snippets snippets;

    @TempDir
    Path folder;

    static List<Page> pagesOfSnippets() throws IOException {
        return Page.all().stream()
                .filter(page -> !Set.of(SPARK_PAGE, TutorialTest.NAME).contains(page.name()))
                .toList();
    }

    @BeforeAll
    static void compile(@TempDir Path classes) throws IOException {
        snippets = new Snippets(pagesOfSnippets(), classes);
    }

    @ParameterizedTest
    @MethodSource("pagesOfSnippets")
    void commandsAndSnippetsPrintWhatThePageShows(Page page) throws Throwable {
        copySampleData();
        page.blocksOf("console").forEach(new Transcript(folder)::check);
        snippets.check(page, folder);
    }

    /** The tests of the spark module run that sample on a cluster. */
    @Test
    void sparksSnippetsAreLinesOfItsSample() throws IOException {
        String sample = Files.readString(
                Page.ROOT.resolve("spark/src/main/java/io/dstream/spark/sample/SpeedChangesOnSpark.java"));
        Page page = Page.read(SPARK_PAGE);

        assertThat(page.blocksOf("console")).isEmpty();
        assertThat(page.blocksOf("java"))
                .isNotEmpty()
                .allSatisfy(block -> assertThat(sample).containsIgnoringWhitespaces(block));
    }

    @Test
    void onlyTheListedBlocksAreNotRun() throws IOException {
        List<String> others = new ArrayList<>();
        for (Page page : Page.all()) {
            for (Page.Block block : page.blocks()) {
                if (!CHECKED_LANGUAGES.contains(block.language())) {
                    others.add(page + " " + block.text().split("\\s", 2)[0]);
                }
            }
        }

        assertThat(others).containsExactlyInAnyOrderElementsOf(NOT_RUN);
    }

    @Test
    void theReferenceHasEveryStep() throws IOException {
        String reference = Page.all().stream().map(Page::text).collect(joining());

        assertThat(CommandCatalog.names()).allMatch(step -> reference.contains("\n| `" + step));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$ cat a.csv\nv\n1\n$ dstream read a.csv | cat\nv\n2\n",
                "$ cat a.csv\nv\n1\n$ cat a.csv\nv\n",
                "$ ls\n",
                "dstream --version\n"
            })
    void wrongOutputAndCommandsThatCannotBeRunAreCaught(String block) {
        assertThatThrownBy(() -> new Transcript(folder).check(block)).isInstanceOf(AssertionError.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"System.out.println(1);  // prints 2", "System.out.println(1);", "Csv.reed();"})
    void wrongClaimsAndCodeThatDoesNotCompileAreCaught(String code) {
        Page page = new Page("wrong.md", "```java\n" + code + "\n```\n");

        assertThatThrownBy(() -> new Snippets(List.of(page), folder).check(page, folder))
                .isInstanceOf(AssertionError.class);
    }

    private void copySampleData() throws IOException {
        Path copies = Files.createDirectories(folder.resolve("samples/data"));
        try (Stream<Path> files = Files.list(Page.ROOT.resolve("samples/data"))) {
            for (Path file : files.toList()) {
                Files.copy(file, copies.resolve(file.getFileName()));
            }
        }
    }
}
