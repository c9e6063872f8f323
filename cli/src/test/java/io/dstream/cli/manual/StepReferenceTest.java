package io.dstream.cli.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.CommandCatalog;
import io.dstream.cli.syntax.Syntax;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual's tables of steps to the commands. */
class StepReferenceTest {
    private static final String OPTION = "(?<![\\w-])(--[a-z][a-z-]*)";

    @Test
    void eachStepHasTheNameOfItsLineInTheCatalog() {
        assertThat(CommandCatalog.names())
                .doesNotHaveDuplicates()
                .allSatisfy(step -> assertThat(syntax(step).name()).isEqualTo(step));
    }

    @Test
    void theTablesOfStepsListExactlyTheCommands() throws IOException {
        Stream<String> described = find("(?m)^\\| `([a-z-]+)", tables()).stream();
        Stream<String> linked =
                find("(?m)^\\| ([a-z, -]+) \\|", tables()).stream().flatMap(cell -> Stream.of(cell.split(", ", -1)));

        assertThat(Stream.concat(described, linked)).containsExactlyInAnyOrderElementsOf(CommandCatalog.names());
    }

    @Test
    void theRowOfAStepNamesOnlyOptionsThatItHas() throws IOException {
        assertThat(find("(?m)^(\\| `.*)", tables()))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(find(OPTION, row))
                        .isSubsetOf(syntax(find("`([a-z-]+)", row).get(0)).optionNames()));
    }

    @Test
    void theManualNamesEveryOptionInTheHelpOfAStep() throws IOException {
        List<String> documented =
                find(OPTION, Page.all().stream().map(Page::text).collect(joining("\n")));

        assertThat(CommandCatalog.names())
                .allSatisfy(step -> assertThat(find(OPTION, syntax(step).usage()))
                        .filteredOn(option -> !documented.contains(option))
                        .isEmpty());
    }

    private static Syntax syntax(String step) {
        return CommandCatalog.named(step).syntax();
    }

    private static String tables() throws IOException {
        return find(
                        "(?s)\n## Steps\n(.*?)\n## ",
                        Page.read("docs/command-line.md").text())
                .get(0);
    }

    private static List<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
