package io.dstream.cli.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, named by its path from the root of the project. */
record Page(String name, String text) {
    static final Path ROOT = Path.of("..");

    private static final Pattern BLOCK =
            Pattern.compile("^ *```(.*?)\n(.*?)^ *```", Pattern.MULTILINE | Pattern.DOTALL);

    record Block(String language, String text) {}

    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CHANGELOG.md"),
                            docs.map(file -> "docs/" + file.getFileName()).sorted())
                    .filter(name -> name.endsWith(".md"))
                    .map(Page::read)
                    .toList();
        }
    }

    static Page read(String name) {
        try {
            return new Page(name, Files.readString(ROOT.resolve(name)));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Block(block.group(1), block.group(2)))
                .toList();
    }

    List<String> blocksOf(String language) {
        return blocks().stream()
                .filter(block -> block.language().equals(language))
                .map(Block::text)
                .toList();
    }

    /** Returns the text outside the blocks. */
    String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return name;
    }
}
