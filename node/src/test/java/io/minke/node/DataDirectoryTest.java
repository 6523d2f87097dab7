package io.minke.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
    @TempDir
    Path folder;

    @Test
    void itIsRefusedWhileHeldAndFreeAfterwards() throws IOException {
        Path directory = folder.resolve("a/b");
        try (DataDirectory held = DataDirectory.claim(directory, "one", "first")) {
            Path link = Files.createSymbolicLink(folder.resolve("link"), held.path());
            assertThatThrownBy(() -> DataDirectory.claim(link, "one", "second")).hasMessageContaining("is in use by");
        }
        DataDirectory.claim(directory, "one", "third").close();
    }

    @Test
    void aNewOneIsClosedToTheMachinesOtherUsers() throws IOException {
        try (DataDirectory held = DataDirectory.claim(folder.resolve("new"), "one", "first")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(held.path())))
                    .isEqualTo("rwx------");
        }
    }

    @Test
    void itKeepsItsOwner() throws IOException {
        DataDirectory.claim(folder, "the data node a", "first").close();
        assertThatThrownBy(() -> DataDirectory.claim(folder, "the data node b", "second"))
                .hasMessageContaining("belongs to the data node a, so the data node b cannot use it");
        DataDirectory.claim(folder, "the data node a", "third").close();
    }

    @Test
    void aFileIsNoDirectory() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> DataDirectory.claim(file, "one", "first"))
                .hasMessage("cannot write to the directory " + file + ": " + file + " is not a directory");
    }
}
