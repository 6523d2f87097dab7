package io.minke.controller;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.minke.proto.MetadataEntry;
import io.minke.proto.MetadataSnapshot;
import io.minke.raft.Formats;
import io.minke.raft.Member;
import io.minke.raft.NotLeaderException;
import io.minke.raft.RaftGroup;
import io.minke.raft.RaftHost;
import io.minke.raft.ReplicatedMachine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The controller's log as a Raft group. Entries and snapshots are protobuf messages after a magic number and version. */
final class RaftLog implements MetadataLog, AutoCloseable {
    private static final ByteString MAGIC = ByteString.copyFromUtf8("MNKC");
    private static final byte VERSION = 1;
    private static final ByteString HEADER = MAGIC.concat(ByteString.copyFrom(new byte[] {VERSION}));
    private static final byte[] APPLIED = {1};
    private static final byte[] VOID = {0};

    private static final long SNAPSHOT_BYTES = 16 << 20;

    private final RaftHost server;
    private final RaftGroup group;
    private final Machine machine = new Machine();

    RaftLog(RaftHost server, List<ControllerMember> members) throws IOException {
        this.server = server;
        try {
            List<Member> peers = members.size() == 1
                    ? List.of(server.member())
                    : members.stream()
                            .map(member -> new Member(member.name(), member.raftAddress()))
                            .toList();
            group = server.open("controller", peers, machine, SNAPSHOT_BYTES);
        } catch (IOException | RuntimeException failure) {
            server.close();
            throw failure;
        }
    }

    @Override
    public ClusterState state() {
        return machine.state;
    }

    @Override
    public CompletableFuture<ClusterState> current() {
        return group.readBarrier().handle((reached, failure) -> {
            if (failure != null) {
                throw unavailable(failure);
            }
            return state();
        });
    }

    @Override
    public CompletableFuture<Void> commit(MetadataEntry entry) {
        return group.propose(HEADER.concat(entry.toByteString()).toByteArray())
                .handle((result, failure) -> {
                    if (failure != null) {
                        throw unavailable(failure);
                    }
                    return result;
                })
                .thenAccept(result -> {
                    if (!Arrays.equals(result, APPLIED)) {
                        throw Status.UNAVAILABLE
                                .withDescription("another change came first, and this one was not made; try again")
                                .asRuntimeException();
                    }
                });
    }

    /** UNAVAILABLE invites another try, so it is kept for a change that certainly was not made. */
    private static StatusRuntimeException unavailable(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        boolean undecided = cause instanceof NotLeaderException lost && lost.mayStillCommit();
        return (undecided ? Status.UNKNOWN : Status.UNAVAILABLE)
                .withDescription(cause.getMessage())
                .asRuntimeException();
    }

    @Override
    public boolean isLeader() {
        return group.isLeader();
    }

    Optional<String> leader() {
        return group.leader();
    }

    CompletableFuture<Void> stopped() {
        return group.stopped();
    }

    @Override
    public void close() {
        server.close();
    }

    private static ByteString body(ByteString stored) throws IOException {
        if (!stored.startsWith(MAGIC) || stored.size() < HEADER.size()) {
            throw new IOException("the controller's log holds what no controller wrote");
        }
        Formats.require("the controller's log", stored.byteAt(MAGIC.size()), VERSION);
        return stored.substring(HEADER.size());
    }

    private static final class Machine implements ReplicatedMachine {
        private volatile ClusterState state = ClusterState.EMPTY;

        @Override
        public byte[] apply(byte[] entry) {
            ClusterState before = state;
            try {
                state = before.after(MetadataEntry.parseFrom(body(ByteString.copyFrom(entry))));
            } catch (IOException unreadable) {
                throw new UncheckedIOException(unreadable);
            }
            return state.entries() == before.entries() ? VOID : APPLIED;
        }

        @Override
        public void checkFormat(byte[] entry) throws IOException {
            body(ByteString.copyFrom(entry));
        }

        @Override
        public void writeSnapshot(OutputStream out) throws IOException {
            HEADER.writeTo(out);
            state.snapshot().writeTo(out);
        }

        @Override
        public void readSnapshot(InputStream in) throws IOException {
            state = ClusterState.of(MetadataSnapshot.parseFrom(body(ByteString.readFrom(in))));
        }

        /** The coordinator looks at {@link #isLeader} on each tick and request. */
        @Override
        public void leadershipChanged(boolean leader) {}
    }
}
