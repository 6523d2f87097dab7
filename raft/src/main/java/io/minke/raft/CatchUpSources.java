package io.minke.raft;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer.Division;

/** The other members, for one round of catching up. Every question fails once the round has lost its purpose. */
final class CatchUpSources implements ReplicatedMachine.Peers {
    private static final long PATIENCE_MILLIS = 500;

    private final Division division;
    private final GroupPeers peers;
    private final String sender;
    private final BooleanSupplier stillNeeded;
    private volatile boolean senderLost;

    CatchUpSources(Division division, GroupPeers peers, String sender, BooleanSupplier stillNeeded) {
        this.division = division;
        this.peers = peers;
        this.sender = sender;
        this.stillNeeded = stillNeeded;
    }

    @Override
    public List<String> ids() {
        return Stream.concat(Stream.of(sender), peers.otherIds().stream())
                .distinct()
                .toList();
    }

    @Override
    public byte[] ask(String memberId, byte[] request) throws IOException {
        return ask(memberId, Question.MACHINE, request);
    }

    byte[] askSender(Question question, byte[] body) throws IOException {
        return ask(sender, question, body);
    }

    private byte[] ask(String memberId, Question question, byte[] body) throws IOException {
        checkWanted();
        CompletableFuture<byte[]> answer = peers.ask(memberId, question, body);
        while (true) {
            try {
                return answer.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException failure) {
                // The new leader may be unable to commit without this member, which must not wait on a frozen one.
                RaftPeerId leader = division.getInfo().getLeaderId();
                if (memberId.equals(sender) && leader != null && !sender.equals(leader.toString())) {
                    senderLost = true;
                }
                checkWanted();
            } catch (ExecutionException failure) {
                throw new IOException(Faults.reason(failure), failure);
            } catch (InterruptedException failure) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while asking " + memberId);
            }
        }
    }

    private void checkWanted() throws IOException {
        if (senderLost) {
            throw new IOException(sender + " no longer leads, and is slow to answer");
        }
        if (!stillNeeded.getAsBoolean()) {
            throw new IOException("the entries have arrived meanwhile, so the snapshot is not needed");
        }
    }
}
