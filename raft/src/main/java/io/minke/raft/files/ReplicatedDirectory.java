package io.minke.raft.files;

import io.minke.raft.Member;
import io.minke.raft.RaftGroup;
import io.minke.raft.RaftHost;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One member's copy of a replicated directory. Whenever it leads, it begins a session and hands that to its owner. */
public final class ReplicatedDirectory {
    /** Bounds the log, and what a restart writes again. */
    private static final long SNAPSHOT_BYTES = 64 << 20;

    private static final int UPKEEPS_PER_SCRUB = 60;
    private static final int UPKEEPS_AFTER_FAILURE = 10;

    /** Makes a file or a directory durable. */
    @FunctionalInterface
    public interface Syncer {
        void sync(FileChannel file) throws IOException;
    }

    /**
     * What its owner lends it.
     *
     * @param events one thread, on which sessions begin and end and their futures complete
     * @param repairs for reading whole files
     * @param onSession runs on {@code events}, after any earlier session has ended
     */
    public record Owner(
            Executor events,
            Executor repairs,
            Syncer syncer,
            Consumer<String> warnings,
            Consumer<DirectorySession> onSession) {}

    private final Owner owner;
    private final String self;
    private final DirectoryMachine machine;
    private final RaftGroup group;
    private final Repairs repairs;
    private @Nullable DirectorySession session;
    private boolean beginning;
    private long upkeeps;
    private long restUntilUpkeep;

    /** Call it on the owner's event thread. It fails with a message for the user. */
    public ReplicatedDirectory(RaftHost host, String groupName, List<Member> founders, Path directory, Owner owner)
            throws IOException {
        this.owner = owner;
        this.self = host.member().id();
        machine = new DirectoryMachine(
                new NumberedFiles(directory, owner.syncer),
                leader -> owner.events.execute(() -> restart(leader)),
                member -> owner.events.execute(() -> yieldTo(member)));
        group = host.open(groupName, founders, machine, SNAPSHOT_BYTES);
        // What was opened on the damaged file must be opened again.
        repairs = new Repairs(
                machine, group, self, owner.repairs, owner.warnings, () -> owner.events.execute(() -> restart(true)));
    }

    public RaftGroup group() {
        return group;
    }

    /** Says that a file seems damaged. True if it is being fetched again, after which a new session begins. */
    public boolean suspect(Path file) {
        return repairs.suspect(machine.files.view.relativize(file).toString());
    }

    /** Call it every second, on the event thread. */
    public void upkeep() {
        if (++upkeeps % UPKEEPS_PER_SCRUB == 0) {
            repairs.scrub();
        }
        begin();
    }

    private void restart(boolean leader) {
        if (session != null) {
            session.end(leader ? "its files are being opened again" : "this node has lost the lead, or its majority");
        }
        if (leader) {
            begin();
        }
    }

    private void begin() {
        if (beginning
                || upkeeps < restUntilUpkeep
                || (session != null && !session.ended().isDone())
                || !group.isLeader()) {
            return;
        }
        beginning = true;
        CompletableFuture<byte[]> unused = group.propose(new byte[] {Changes.VERSION})
                .whenCompleteAsync(
                        (result, failure) -> {
                            beginning = false;
                            if (failure == null && isWhole()) {
                                session = new DirectorySession(
                                        Changes.sessionOf(result), group, machine.files.view, owner.events);
                                hand(session);
                            }
                        },
                        owner.events);
    }

    private void hand(DirectorySession begun) {
        try {
            owner.onSession.accept(begun);
        } catch (RuntimeException | OutOfMemoryError failure) {
            begun.end("its files could not be opened");
            giveWay("cannot open " + machine.files.view + ": " + failure);
        }
    }

    /** Another member may fare better. */
    private void giveWay(String why) {
        owner.warnings.accept(why);
        restUntilUpkeep = upkeeps + UPKEEPS_AFTER_FAILURE;
        CompletableFuture<Void> unused = group.handOver(group.members().stream()
                .map(Member::id)
                .filter(id -> !id.equals(self))
                .toList());
    }

    /** Asks the leader to hand over to this member. Nothing says whether it has, but a session. */
    public void requestLead() {
        group.leader().filter(leader -> !leader.equals(self)).ifPresent(leader -> {
            CompletableFuture<byte[]> unused = group.ask(leader, DirectoryMachine.leadRequest(self));
        });
    }

    private void yieldTo(String member) {
        CompletableFuture<Void> unused = group.handOver(List.of(member));
    }

    /** A file that has lost its end would pass for one that never had it, so nothing is served until it is mended. */
    private boolean isWhole() {
        List<String> cutShort = machine.shortFiles();
        cutShort.forEach(repairs::suspect);
        try {
            machine.cutLongFiles();
        } catch (IOException failure) {
            giveWay("cannot prepare " + machine.files.view + ": " + failure.getMessage());
            return false;
        }
        return cutShort.isEmpty();
    }
}
