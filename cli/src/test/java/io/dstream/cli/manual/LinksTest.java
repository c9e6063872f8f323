package io.dstream.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the links of the manual that stay inside the project. */
class LinksTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    private record Link(Path file, String anchor) {
        boolean resolves() {
            return Files.exists(Page.ROOT.resolve(file))
                    && (anchor == null || anchors(Page.read(file.toString())).anyMatch(anchor::equals));
        }
    }

    @ParameterizedTest
    @MethodSource("io.dstream.cli.manual.Page#all")
    void linksLeadToFilesAndHeadings(Page page) {
        assertThat(links(page)).allMatch(Link::resolves);
    }

    @Test
    void linksToMissingFilesAndHeadingsAreCaught() {
        Page page =
                new Page("docs/csv.md", "[a](#types) [b](#tipes) [c](../README.md) [d](CHANGELOG.md) [e](java.md#x)");

        assertThat(links(page).map(Link::resolves)).containsExactly(true, false, true, false, false);
    }

    @Test
    void anotherPageLinksToEachPage() throws IOException {
        List<Page> pages = Page.all();
        List<Path> linked = pages.stream()
                .flatMap(page -> links(page).map(Link::file).filter(file -> !file.equals(Path.of(page.name()))))
                .toList();

        assertThat(pages).allMatch(page -> page.name().equals("README.md") || linked.contains(Path.of(page.name())));
    }

    private static Stream<Link> links(Page page) {
        Path from = Path.of(page.name());
        return LINK.matcher(page.prose())
                .results()
                .map(link -> new Link(
                        link.group(1).isEmpty()
                                ? from
                                : from.resolveSibling(link.group(1)).normalize(),
                        link.group(2)));
    }

    /** Spells each heading as GitHub does. */
    private static Stream<String> anchors(Page page) {
        return HEADING.matcher(page.prose())
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'));
    }
}
