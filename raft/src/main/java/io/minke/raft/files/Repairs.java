package io.minke.raft.files;

import io.minke.raft.Member;
import io.minke.raft.RaftGroup;
import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Finds this member's damaged files, and fetches each again from a member whose copy is sound. */
final class Repairs {
    private final DirectoryMachine machine;
    private final RaftGroup group;
    private final String self;
    private final Executor work;
    private final Consumer<String> warnings;
    private final Runnable onRepaired;
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();
    /** Those that no member could supply, and those that were suspected and are sound. */
    private final Set<String> givenUp = ConcurrentHashMap.newKeySet();

    private String lastScrubbed = "";

    Repairs(
            DirectoryMachine machine,
            RaftGroup group,
            String self,
            Executor work,
            Consumer<String> warnings,
            Runnable onRepaired) {
        this.machine = machine;
        this.group = group;
        this.self = self;
        this.work = work;
        this.warnings = warnings;
        this.onRepaired = onRepaired;
    }

    /** Checks a file, and mends it if need be. Returns whether that may yet help. */
    boolean suspect(String path) {
        if (givenUp.contains(path) || machine.fileAt(path).isEmpty()) {
            return false;
        }
        check(path, true);
        return true;
    }

    /** Checks the next file in turn, and any that has been cut short. Those that were given up get another try. */
    void scrub() {
        givenUp.clear();
        machine.shortFiles().forEach(path -> check(path, false));
        machine.pathAfter(lastScrubbed).ifPresent(path -> {
            lastScrubbed = path;
            check(path, false);
        });
    }

    private void check(String path, boolean suspected) {
        if (underWay.add(path)) {
            work.execute(() -> {
                Optional<FileRecord> damaged =
                        machine.fileAt(path).filter(file -> !file.isIn(machine.files.pathOf(file.number())));
                // One that was deleted while it was being read is no loss.
                if (damaged.isPresent()
                        && machine.fileAt(path)
                                .filter(now -> now.number() == damaged.get().number())
                                .isPresent()) {
                    fetch(
                            path,
                            damaged.get(),
                            group.members().stream()
                                    .map(Member::id)
                                    .filter(id -> !id.equals(self))
                                    .iterator());
                } else {
                    if (suspected) {
                        givenUp.add(path);
                    }
                    underWay.remove(path);
                }
            });
        }
    }

    private void fetch(String path, FileRecord file, Iterator<String> peers) {
        if (!peers.hasNext()) {
            warnings.accept(machine.files.view.resolve(path)
                    + " is damaged, and no other member of its group has supplied a sound copy");
            givenUp.add(path);
            underWay.remove(path);
            return;
        }
        String peer = peers.next();
        CompletableFuture<Void> unused = download(file, peer)
                .whenCompleteAsync(
                        (done, failure) -> {
                            if (failure != null) {
                                fetch(path, file, peers);
                            } else {
                                warnings.accept(machine.files.view.resolve(path)
                                        + " was damaged, and has been copied again from " + peer
                                        + "; check this node's disk");
                                underWay.remove(path);
                                onRepaired.run();
                            }
                        },
                        work);
    }

    private CompletableFuture<Void> download(FileRecord file, String peer) {
        try {
            Download download = new Download(machine.files, file, false);
            return goOn(download, peer).whenComplete((done, failure) -> download.close());
        } catch (IOException failure) {
            return CompletableFuture.failedFuture(failure);
        }
    }

    private CompletableFuture<Void> goOn(Download download, String peer) throws IOException {
        if (download.isWhole()) {
            machine.adopt(download);
            return CompletableFuture.completedFuture(null);
        }
        return group.ask(peer, download.request())
                .thenComposeAsync(
                        answer -> {
                            try {
                                download.accept(answer);
                                return goOn(download, peer);
                            } catch (IOException failure) {
                                return CompletableFuture.failedFuture(failure);
                            }
                        },
                        work);
    }
}
