package io.dstream.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class GlobTest {
    @TempDir
    Path folder;

    private final List<String> notices = new ArrayList<>();

    private void create(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), "x\n1\n");
        }
    }

    private void link(String name, String target) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.createSymbolicLink(folder.resolve(name), folder.resolve(target));
    }

    private Glob glob(String pattern) {
        return Glob.of(folder + "/" + pattern);
    }

    private List<String> expand(String pattern) {
        return glob(pattern).files(notices::add).stream()
                .map(file -> folder.relativize(file).toString())
                .toList();
    }

    @Test
    void twoStarsAlsoStandForNoFolder() throws IOException {
        create("top.csv", "a/in.csv", "a/b/deep.csv", "a/b/other.txt");

        assertThat(expand("**/*.csv")).containsExactly("a/b/deep.csv", "a/in.csv", "top.csv");
        assertThat(expand("**.csv")).containsExactly("a/b/deep.csv", "a/in.csv", "top.csv");
        assertThat(expand("*/**/**/*.csv")).containsExactly("a/b/deep.csv", "a/in.csv");
        assertThat(expand("{a/**/in,t{o,i}p}.csv")).containsExactly("a/in.csv", "top.csv");
    }

    @Test
    void agreesWithTheMatcherOfTheJdk() throws IOException {
        Random random = new Random(1);
        List<String> pieces =
                List.of("a", "b", "/a", "/b", "*", "?", "a**b", "[a-b]", "[!a]", "{a,b*}", "{,a/b}", "\\a");
        List<String> names = List.of("a/a", "a/b/a", "aa/b/bb", "aab", "ab/b", "b/ab", "ba", "bb");
        create(names.toArray(String[]::new));
        for (int round = 0; round < 1000; round++) {
            StringBuilder pattern = new StringBuilder(random.nextBoolean() ? "?" : "*");
            random.ints(random.nextInt(4), 0, pieces.size()).forEach(piece -> pattern.append(pieces.get(piece)));
            if (pattern.indexOf("**/") < 0) {
                PathMatcher oracle = folder.getFileSystem().getPathMatcher("glob:" + pattern);
                List<String> expected = names.stream()
                        .filter(name -> oracle.matches(Path.of(name)))
                        .toList();
                if (expected.isEmpty()) {
                    assertThatThrownBy(() -> expand(pattern.toString())).hasMessageContaining("No file matches");
                } else {
                    assertThat(expand(pattern.toString())).as("%s", pattern).isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void neitherStarsNorBracesBacktrack() throws IOException {
        create("a".repeat(200));

        for (String piece : List.of("*a", "**a", "{a,a}", "{a,aa,*}")) {
            assertThatThrownBy(() -> expand(piece.repeat(100) + "b")).hasMessageContaining("No file matches");
        }
        assertThat(expand("{".repeat(5000) + "a*" + "}".repeat(5000))).hasSize(1);
        assertThatThrownBy(() -> expand("*".repeat(20_000))).hasMessageContaining("16384 characters");
    }

    @Test
    void malformedGlobNamesItsFault() {
        assertThatThrownBy(() -> expand("{a,b")).hasMessageContaining("a { is not closed");
        assertThatThrownBy(() -> expand("[ab")).hasMessageContaining("a [ is not closed");
        assertThatThrownBy(() -> expand("[b-a]")).hasMessageContaining("runs backwards");
    }

    @Test
    void wildcardsSkipMarkersAndHiddenNamesButNotData() throws IOException {
        create("_2024.csv", "_k=1/a.csv", "_old/a.csv", "_temporary/0/a.csv", "_SUCCESS", "_metadata", ".a.csv");
        create(".git/a.csv", "_committed_123", "k=1_$folder$");
        Files.createFile(folder.resolve("_READY"));

        assertThat(expand("**")).containsExactly("_2024.csv", "_k=1/a.csv", "_old/a.csv");
        assertThat(expand("*.*")).containsExactly("_2024.csv");
        assertThat(expand("**/.*.csv")).containsExactly(".a.csv");
        assertThat(expand("{_temporary,.git}/**.csv")).containsExactly(".git/a.csv", "_temporary/0/a.csv");
    }

    @Test
    void matchedPartitionStandsForItsFilesAndOtherFoldersAreNoticed() throws IOException {
        create("t/k=1/j=1/a.csv", "t/k=2/j=1/a.csv", "u/a.parquet", "u/b.parquet/part-0.parquet", "u/old/c.parquet");

        assertThat(expand("t/k=[1]")).containsExactly("t/k=1/j=1/a.csv");
        assertThat(expand("t/**")).hasSize(2).isEqualTo(expand("t/*/"));
        assertThat(notices).isEmpty();
        assertThat(expand("u/*")).containsExactly("u/a.parquet", "u/b.parquet/part-0.parquet");
        assertThat(notices).singleElement().asString().contains("leaves out folders", "u/old");
        assertThatThrownBy(() -> expand("*")).hasMessageContaining("Only folders do");
    }

    @Test
    void folderWhoseNameLooksLikeAGlobIsItself() throws IOException {
        create("data [old]/a.csv", "data o/b.csv");

        assertThat(expand("data [old]/*.csv")).containsExactly("data [old]/a.csv");
    }

    @Test
    void linksRepeatNoFile() throws IOException {
        create("in/day2/a.csv", "out/b.csv");
        link("in/current", "in/day2");
        link("in/a-latest.csv", "in/day2/a.csv");
        link("in/day2/loop", "in");
        link("in/x", "out");
        link("in/y", "out");

        assertThat(expand("in/**/*.csv")).containsExactly("in/day2/a.csv", "in/x/b.csv");
        assertThat(notices).singleElement().asString().contains("in/current", "in/a-latest.csv", "in/y");
        assertThat(expand("in/c*/*.csv")).containsExactly("in/current/a.csv");
    }

    @Test
    void oneStoredFileMayServeSeveralPartitions() throws IOException {
        create("store/blob");
        link("t/k=1/a.csv", "store/blob");
        link("t/k=2/a.csv", "store/blob");

        assertThat(expand("t/*/*.csv")).containsExactly("t/k=1/a.csv", "t/k=2/a.csv");
    }

    @Test
    void mazeOfLinksIsWalkedOnce() throws IOException {
        create("d30/a.csv");
        for (int level = 0; level < 30; level++) {
            link("d" + level + "/left", "d" + (level + 1));
            link("d" + level + "/right", "d" + (level + 1));
        }

        assertThat(expand("d0/**/*.csv")).containsExactly("d0/" + "left/".repeat(30) + "a.csv");
    }
}
