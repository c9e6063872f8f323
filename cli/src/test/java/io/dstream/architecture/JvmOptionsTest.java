package io.dstream.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The JVM says nothing of a compiler command that matches no method, so a rename would only make runs slower. */
class JvmOptionsTest {
    private static final Pattern COMPILE_COMMAND = Pattern.compile("(?m)^-XX:CompileCommand=\\w+,(.*)$");

    @Test
    void everyCompilerCommandNamesAMethod() throws IOException {
        List<String> methods = ArchitectureTest.PRODUCT.stream()
                .flatMap(type -> type.getMethods().stream().map(method -> type.getName() + "::" + method.getName()))
                .toList();
        List<String> patterns = COMPILE_COMMAND
                .matcher(Files.readString(Path.of("launcher/jvm.options")))
                .results()
                .map(command -> command.group(1))
                .toList();

        assertThat(patterns)
                .isNotEmpty()
                .filteredOn(
                        pattern -> methods.stream().noneMatch(globOf(pattern).asMatchPredicate()))
                .isEmpty();
    }

    private static Pattern globOf(String pattern) {
        return Pattern.compile(Pattern.quote(pattern).replace("*", "\\E.*\\Q"));
    }
}
