package io.minke.raft;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings a member that is behind the leader's log up to the leader's snapshot. The leader repeats its notice many times a
 * second. Each is answered at once, with nothing until a snapshot has been fetched and prepared on this class's thread.
 * So Ratis never sees an install in progress, a state in which it refuses all entries and which a change of leader can
 * leave it in for ever.
 */
// A round reports its own faults.
@SuppressWarnings("FutureReturnValueIgnored")
final class CatchUp {
    private static final Logger LOG = LoggerFactory.getLogger(CatchUp.class);
    private static final long RETRY_MILLIS = 500;

    private record Fetched(String name, TermIndex position) {}

    private final Division division;
    private final GroupPeers peers;
    private final MachineAdapter adapter;
    private final Snapshots snapshots;
    private final ScheduledExecutorService rounds;

    /** From the start of a round until it fails or its result is taken. */
    private volatile boolean busy;

    private volatile @Nullable Fetched prepared;
    private volatile @Nullable String lastProblem;
    private @Nullable Fetched fetched;

    CatchUp(String group, Division division, GroupPeers peers, MachineAdapter adapter, Snapshots snapshots) {
        this.division = division;
        this.peers = peers;
        this.adapter = adapter;
        this.snapshots = snapshots;
        rounds = Executors.newSingleThreadScheduledExecutor(Threads.named(group, "catch-up"));
    }

    /**
     * Called under Ratis's lock, while no entry is being applied.
     *
     * @return the snapshot that is now this member's own, for which Ratis must give up the log; or null
     */
    @Nullable
    TermIndex onNotice(TermIndex leadersSnapshot) throws IOException {
        Fetched ready = prepared;
        if (ready != null) {
            prepared = null;
            lastProblem = null;
            busy = false;
            if (lacks(ready.position())) {
                install(ready);
                return ready.position();
            }
        }
        RaftPeerId leader = division.getInfo().getLeaderId();
        // A new member learns the leader's address only after its first notice.
        if (!busy && lacks(leadersSnapshot) && division.getRaftConf().getPeer(leader) != null) {
            busy = true;
            try {
                rounds.schedule(
                        () -> runRound(leader.toString()),
                        lastProblem == null ? 0 : RETRY_MILLIS,
                        TimeUnit.MILLISECONDS);
            } catch (RejectedExecutionException stopping) {
                busy = false;
            }
        }
        return null;
    }

    /** Another leader, with a longer log, can send the entries at any time. */
    private boolean lacks(TermIndex position) {
        RaftLog log = division.getRaftLog();
        return log.getLastCommittedIndex() < position.getIndex() && !log.contains(position);
    }

    private void install(Fetched snapshot) throws IOException {
        RaftLog log = division.getRaftLog();
        long index = snapshot.position().getIndex();
        if (log.getNextIndex() > index) {
            // These conflict with what is committed. Ratis would keep them, and the stale entries before them.
            log.truncate(index)
                    .orTimeout(RaftGroup.TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
        snapshots.adoptIncoming(snapshot.name(), snapshot.position());
    }

    private void runRound(String leader) {
        try {
            Fetched snapshot = fetch(leader, new CatchUpSources(division, peers, leader, () -> true));
            adapter.prepare(
                    snapshot.position(), new CatchUpSources(division, peers, leader, () -> lacks(snapshot.position())));
            fetched = null;
            prepared = snapshot;
        } catch (IOException | RuntimeException failure) {
            String problem = Faults.reason(failure);
            if (!problem.equals(lastProblem) && !rounds.isShutdown()) {
                LOG.warn(
                        "cannot yet catch up in {}, and will try again: {}",
                        snapshots.incoming().getParent(),
                        problem);
            }
            lastProblem = problem;
            busy = false;
        } catch (Error failure) {
            adapter.breakDown("preparing the leader's snapshot", failure);
        }
    }

    private Fetched fetch(String leader, CatchUpSources sources) throws IOException {
        String name = new String(sources.askSender(Question.SNAPSHOT_NAME, new byte[0]), StandardCharsets.UTF_8);
        if (fetched == null || !fetched.name().equals(name)) {
            fetched = null;
            SnapshotFetch.copy(sources, name, snapshots.incoming());
            if (!Snapshots.isIntact(snapshots.incoming(), name)) {
                sources.askSender(Question.NEW_SNAPSHOT, new byte[0]);
                throw new IOException("the snapshot of " + leader + " is damaged, so it was asked for a new one");
            }
            fetched = new Fetched(name, Snapshots.read(snapshots.incoming(), state -> {}));
        }
        return fetched;
    }

    /** Interrupts the machine if it is preparing. */
    void stop() {
        rounds.shutdownNow();
        Threads.awaitEnd(rounds);
    }
}
