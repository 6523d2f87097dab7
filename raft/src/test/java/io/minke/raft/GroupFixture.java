package io.minke.raft;

import static io.minke.raft.Journal.files;
import static io.minke.raft.Journal.writeMany;
import static io.minke.raft.Waiting.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Servers on loopback that share one group. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class GroupFixture {
    @TempDir
    Path directory;

    final List<Node> nodes = new ArrayList<>();
    private List<Member> founders;

    final class Node {
        final String id;
        final int port;
        Path storage;
        RaftServer server;
        RaftGroup group;
        Journal journal;

        /** It listens, and has not opened the group. */
        Node(String id, int port) throws IOException {
            this.id = id;
            storage = directory.resolve(id);
            server = RaftServer.start(id, "127.0.0.1", port, storage, RaftSecurity.NONE);
            this.port = Integer.parseInt(server.member().address().substring("127.0.0.1:".length()));
        }

        void open(Journal machine) throws IOException {
            journal = machine;
            group = server.open("catalog", founders, journal, 4096);
        }

        void restart() throws IOException {
            restart(new Journal());
        }

        void restart(Journal machine) throws IOException {
            server.close();
            server = RaftServer.start(id, "127.0.0.1", port, storage, RaftSecurity.NONE);
            open(machine);
        }

        void restartWiped() throws IOException {
            storage = Files.createTempDirectory(directory, id);
            restart();
        }

        long storedTerm() throws IOException {
            Properties stored = new Properties();
            try (InputStream in =
                    Files.newInputStream(files(storage, "raft-meta").get(0))) {
                stored.load(in);
            }
            return Long.parseLong(stored.getProperty("term"));
        }
    }

    Node listen(String id, int port) throws IOException {
        Node node = new Node(id, port);
        nodes.add(node);
        return node;
    }

    void nameFounders() {
        founders = nodes.stream().map(node -> node.server.member()).toList();
    }

    void found(String... ids) throws IOException {
        for (String id : ids) {
            listen(id, 0);
        }
        nameFounders();
        for (Node node : nodes) {
            node.open(new Journal());
        }
    }

    @AfterEach
    void stop() {
        nodes.parallelStream().forEach(node -> node.server.close());
    }

    Node leader() {
        return await().until(
                        () -> nodes.stream()
                                .filter(node -> node.group.isLeader())
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
    }

    List<Node> followersOf(Node leader) {
        List<Node> followers = nodes.stream().filter(node -> node != leader).toList();
        await().until(() ->
                followers.stream().allMatch(node -> node.group.leader().equals(Optional.of(leader.id))));
        return followers;
    }

    /** Until the log has lost all that it held before. */
    static void writeUntilPurged(Node leader) {
        int before = leader.journal.entries.size();
        writeMany(leader.group, 100);
        await().until(() -> {
            if (firstLogged(leader) > before + 20) {
                return true;
            }
            leader.journal.wantsSnapshot = true;
            Journal.write(leader.group, "more");
            leader.journal.wantsSnapshot = false;
            return false;
        });
    }

    private static long firstLogged(Node node) {
        return files(node.storage, "log_").stream()
                .mapToLong(file -> Long.parseLong(file.getFileName().toString().replaceAll("^\\D+|-.*", "")))
                .min()
                .orElse(0);
    }
}
