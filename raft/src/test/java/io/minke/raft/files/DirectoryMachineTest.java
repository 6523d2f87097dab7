package io.minke.raft.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryMachineTest {
    @Test
    void aNewerSnapshotOrEntryIsRefusedAndDeletesNothing(@TempDir Path root) throws IOException {
        DirectoryMachine machine =
                new DirectoryMachine(new NumberedFiles(root, file -> {}), leader -> {}, member -> {});
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        machine.writeSnapshot(written);
        Path unlisted = Files.writeString(root.resolve("files/7"), "rows");
        byte[] snapshot = written.toByteArray();
        snapshot[4] = 9;

        assertThatThrownBy(() -> machine.readSnapshot(new ByteArrayInputStream(snapshot)))
                .hasMessageContaining("the group's list of files has format 9, and this release reads format 1");
        assertThatThrownBy(() -> machine.apply(new byte[] {9}))
                .hasMessageContaining("an entry of the group's log has format 9, and this release reads format 1");
        assertThat(unlisted).hasContent("rows");
    }
}
