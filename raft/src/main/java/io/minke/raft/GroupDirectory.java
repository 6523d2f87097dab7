package io.minke.raft;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Where a group's files are, and whose they are. */
final class GroupDirectory {
    private static final String MAGIC = "minke-raft-group ";
    private static final int VERSION = 1;

    private final Path root;
    private final Path ratis;

    GroupDirectory(Path serverDirectory, String groupName, UUID id) {
        // Ratis would itself start any group that it found one level higher, before its machine was known.
        root = serverDirectory.resolve("group-" + groupName);
        ratis = root.resolve(id.toString());
    }

    Path root() {
        return root;
    }

    Path log() {
        return ratis.resolve("current");
    }

    Path snapshots() {
        return ratis.resolve("sm");
    }

    /** Where a snapshot arrives from the leader. */
    Path incoming() {
        return root.resolve("incoming");
    }

    /**
     * Records the founders at creation and insists on them later. Ratis would silently keep the stored ones, so a group
     * of one that was reopened as one of three would go on leading alone.
     */
    void claim(String self, List<Member> members) throws IOException {
        String peers = members.size() == 1 && members.get(0).id().equals(self)
                ? "alone"
                : members.stream().map(Member::toString).sorted().collect(Collectors.joining(", ", "among ", ""));
        List<String> wanted = List.of(MAGIC + VERSION, "member " + self + " " + peers);
        Path file = root.resolve("members");
        if (!Files.exists(file)) {
            DurableFiles.createDirectory(root);
            DurableFiles.publish(Files.write(root.resolve("members.draft"), wanted), file);
            return;
        }
        List<String> stored = Files.readAllLines(file, StandardCharsets.ISO_8859_1);
        if (stored.size() < 2 || !stored.get(0).matches(MAGIC + "\\d{1,9}")) {
            throw new IOException(file + " is damaged: it should start with '" + MAGIC + VERSION + "'");
        }
        Formats.require(file.toString(), Integer.parseInt(stored.get(0).substring(MAGIC.length())), VERSION);
        if (!stored.equals(wanted)) {
            throw new IOException("it was created for " + stored.get(1) + ", not for " + wanted.get(1)
                    + "; start with the same members, or use another directory");
        }
    }
}
