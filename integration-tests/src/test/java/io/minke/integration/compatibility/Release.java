package io.minke.integration.compatibility;

import io.minke.integration.Run;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What one release has written, and the scripts that it ran. {@code integration-tests/record-release} makes one. */
record Release(String version) {
    static final Path ALL = Run.ROOT.resolve("integration-tests/src/test/releases");

    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(ALL)) {
            return folders.map(folder -> new Release(folder.getFileName().toString()))
                    .toList();
        }
    }

    String text(String file) throws IOException {
        return Files.readString(ALL.resolve(version).resolve(file));
    }

    /** Gives the folder a data directory, {@code state}, and a classic engine's {@code snapshots}. */
    void unpackInto(Path folder) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(ALL.resolve(version).resolve("data.zip"));
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.skip(1).toList()) {
                Files.copy(entry, folder.resolve(entry.toString().substring(1)));
            }
        }
    }

    /** Runs statements on the unpacked directory, after those of feed.dos. It goes on after a failure. */
    Run run(Path folder, String statements) throws IOException {
        return Run.of(
                folder, "run", "--format=csv", "--keep-going", "--data-dir=state", "-e", text("feed.dos") + statements);
    }
}
