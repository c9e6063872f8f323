package io.dstream.sources.internal.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The moments that are too short to aim a kill at, laid out by hand. */
class LeftoverCleanerTest {
    private static final String STAGING = ".dstream-89abcdef01234567.tmp";

    @TempDir
    Path folder;

    @Test
    void anOldFolderThatHadSteppedAsideComesBack() throws IOException {
        create(STAGING + "/lock", STAGING + "/draft/new", STAGING + "/replaced/table/old");

        writeOutput();

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("output", "table");
        assertThat(folder.resolve("table").toFile().list()).containsExactly("old");
    }

    @Test
    void anOldFolderThatWasReplacedStaysGone() throws IOException {
        create(STAGING + "/lock", STAGING + "/replaced/table/half-deleted");

        writeOutput();

        assertThat(folder.toFile().list()).containsExactly("output");
    }

    @Test
    void aFolderThatNeverGotItsLockGoes() throws IOException {
        Files.createDirectory(folder.resolve(STAGING));

        writeOutput();

        assertThat(folder.toFile().list()).containsExactly("output");
    }

    @Test
    void whatOnlyLooksLikeALeftoverStaysAndNoLinkIsFollowed() throws IOException {
        List<String> own = List.of(
                ".dstream-notes.tmp/lock",
                ".dstream-aaaaaaaaaaaaaaaa.tmp",
                ".dstream-bbbbbbbbbbbbbbbb.tmp/draft",
                "mine/lock",
                "mine/draft");
        create(own.toArray(String[]::new));
        Files.createSymbolicLink(folder.resolve(".dstream-cccccccccccccccc.tmp"), folder.resolve("mine"));
        create(STAGING + "/lock");
        Files.createSymbolicLink(folder.resolve(STAGING + "/draft"), folder.resolve("mine"));

        writeOutput();

        assertThat(own).allSatisfy(name -> assertThat(folder.resolve(name)).exists());
        assertThat(folder.resolve(STAGING)).doesNotExist();
    }

    @Test
    void aFolderWhoseFilesWereTakenForLeftoversIsNotPublished() throws IOException {
        try (StagedFolder table = new StagedFolder(folder.resolve("table"), old -> {})) {
            StagingArea.seize(table.path().getParent());
            Files.createDirectories(table.path().resolve("the rest"));

            assertThatThrownBy(table::commit).hasMessageContaining("removed");
        }
        assertThat(folder).isEmptyDirectory();
    }

    private void create(String... files) throws IOException {
        for (String name : files) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.createFile(folder.resolve(name));
        }
    }

    private void writeOutput() throws IOException {
        try (StagedFile file = new StagedFile(folder.resolve("output"))) {
            file.commit();
        }
    }
}
