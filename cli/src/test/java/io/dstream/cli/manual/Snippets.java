package io.dstream.cli.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.database.Postgres;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Compiles the {@code java} blocks of pages, and runs them.
 *
 * <p>The blocks of a page are the body of one method, with the page's imports and those that the page on Java gives for
 * all. It must print what its {@code // prints} comments and its {@code text} blocks say, and nothing else.
 */
final class Snippets {
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*\n");
    private static final Pattern PRINTS = Pattern.compile("// prints (.*\n)");
    private static final String CLASS = """
            %s
            public class %s {
                public static void run(String folder, java.io.PrintStream stdout, java.util.concurrent.Callable<String> server)
                        throws Exception {
            %s
                }
            }
            """;

    private final Path classes;

    /** Compiles all pages at once, which costs little more than one. */
    Snippets(List<Page> pages, Path classes) throws IOException {
        this.classes = classes;
        String sharedImports =
                imports(Page.read("docs/java.md").blocksOf("java").get(0));
        List<Path> files = new ArrayList<>();
        for (Page page : pages) {
            String code = String.join("", page.blocksOf("java"));
            String source = CLASS.formatted(sharedImports + imports(code), className(page), statements(code));
            files.add(Files.writeString(classes.resolve(className(page) + ".java"), source));
        }
        compile(files);
    }

    /** Compiles source files against the class path of the tests, and leaves each class beside its source. */
    static void compile(List<Path> files) {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-classpath", System.getProperty("java.class.path")));
        files.forEach(file -> arguments.add(file.toString()));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as("%s", errors.toString(UTF_8)).isZero();
    }

    void check(Page page, Path folder) throws Throwable {
        Callable<String> server = Postgres::url;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, Snippets.class.getClassLoader())) {
            loader.loadClass(className(page))
                    .getMethod("run", String.class, PrintStream.class, Callable.class)
                    .invoke(null, folder.toString(), new PrintStream(printed, true, UTF_8), server);
        } catch (InvocationTargetException failure) {
            // Unwrapped, so that a page that needs a server is skipped where none is installed.
            throw failure.getCause();
        }
        assertThat(printed.toString(UTF_8))
                .isEqualToNormalizingNewlines(
                        page.blocks().stream().flatMap(Snippets::claims).collect(joining()));
    }

    private static Stream<String> claims(Page.Block block) {
        return switch (block.language()) {
            case "java" -> PRINTS.matcher(block.text()).results().map(comment -> comment.group(1));
            case "text" -> Stream.of(block.text());
            default -> Stream.empty();
        };
    }

    private static String imports(String code) {
        return IMPORT.matcher(code).results().map(MatchResult::group).collect(joining());
    }

    /** Points the code at the test's own folder, output and database. */
    private static String statements(String code) {
        return IMPORT.matcher(code)
                .replaceAll("")
                .replace("Path.of(\"", "Path.of(folder, \"")
                .replace("System.out", "stdout")
                .replaceAll("\"jdbc:.*?\"", "server.call()")
                .replace("System.getenv(\"PGPASSWORD\")", '"' + Postgres.PASSWORD + '"');
    }

    private static String className(Page page) {
        return page.name().replaceAll("\\W", "_");
    }
}
