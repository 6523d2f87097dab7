package io.minke.raft;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer.Division;

/** One group's questions to its other members, and its answers to them. */
final class GroupPeers implements PeerCalls.Answerer {
    private static final int ANSWERING_THREADS = 4;
    private static final int MAX_WAITING_QUESTIONS = 64;

    private final String group;
    private final PeerCalls calls;
    private final Division division;
    private final ReplicatedMachine machine;
    private final Snapshots snapshots;
    private final Runnable renewSnapshot;
    private final ThreadPoolExecutor answering;

    GroupPeers(
            String group,
            PeerCalls calls,
            Division division,
            ReplicatedMachine machine,
            Snapshots snapshots,
            Runnable renewSnapshot) {
        this.group = group;
        this.calls = calls;
        this.division = division;
        this.machine = machine;
        this.snapshots = snapshots;
        this.renewSnapshot = renewSnapshot;
        answering = new ThreadPoolExecutor(
                ANSWERING_THREADS,
                ANSWERING_THREADS,
                1,
                TimeUnit.MINUTES,
                new ArrayBlockingQueue<>(MAX_WAITING_QUESTIONS),
                Threads.named(group, "answers"));
        answering.allowCoreThreadTimeOut(true);
    }

    /** By the latest membership, committed or not, since one that is being added must ask too. */
    List<String> otherIds() {
        return division.getRaftConf().getAllPeers().stream()
                .filter(peer -> !peer.getId().equals(division.getId()))
                .map(peer -> peer.getId().toString())
                .distinct()
                .toList();
    }

    CompletableFuture<byte[]> ask(String memberId, Question question, byte[] body) {
        return ask(memberId, question, body, TimeUnit.SECONDS.toMillis(RaftGroup.TIMEOUT_SECONDS));
    }

    CompletableFuture<byte[]> ask(String memberId, Question question, byte[] body, long timeoutMillis) {
        RaftPeer peer = division.getRaftConf().getPeer(RaftPeerId.valueOf(memberId));
        if (peer == null) {
            return CompletableFuture.failedFuture(
                    new IOException(memberId + " is not a member of the Raft group " + group));
        }
        if (body.length > RaftGroup.MAX_ENTRY_BYTES) {
            return CompletableFuture.failedFuture(overLimit("a question", body));
        }
        return calls.ask(new Member(memberId, peer.getAddress()), group, question, body, timeoutMillis);
    }

    @Override
    public CompletableFuture<byte[]> answer(Question question, byte[] body) {
        if (question == Question.STANDING) {
            // An election waits for this one, so it does not queue behind reads of the disk.
            return CompletableFuture.completedFuture(Standing.of(division).toBytes());
        }
        try {
            return CompletableFuture.supplyAsync(() -> compute(question, body), answering);
        } catch (RejectedExecutionException failure) {
            return CompletableFuture.failedFuture(
                    new IOException("it is stopping, or " + MAX_WAITING_QUESTIONS + " questions wait there"));
        }
    }

    private byte[] compute(Question question, byte[] body) {
        try {
            byte[] answer = switch (question) {
                case MACHINE -> machine.answer(body);
                case STANDING -> Standing.of(division).toBytes();
                case SNAPSHOT_NAME -> snapshots.latestName().getBytes(StandardCharsets.UTF_8);
                case SNAPSHOT_BYTES -> SnapshotFetch.serve(snapshots, body);
                case NEW_SNAPSHOT -> {
                    renewSnapshot.run();
                    yield new byte[0];
                }
            };
            if (answer.length > RaftGroup.MAX_ENTRY_BYTES) {
                throw overLimit("an answer", answer);
            }
            return answer;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static IOException overLimit(String what, byte[] bytes) {
        return new IOException(
                what + " of " + bytes.length + " bytes is over the limit of " + RaftGroup.MAX_ENTRY_BYTES);
    }

    void startAnswering() {
        calls.register(group, this);
    }

    void stopAnswering() {
        calls.unregister(group, this);
        answering.shutdown();
        Threads.awaitEnd(answering);
    }
}
