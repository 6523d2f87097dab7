package io.minke.raft;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.GroupManagementRequest;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.statemachine.StateMachine;

/** A process's Raft endpoint: one port and one directory, shared by any number of groups. */
public final class RaftServer implements RaftHost {
    public static final long DEFAULT_SNAPSHOT_BYTES = 16 << 20;
    private static final long MIN_SNAPSHOT_BYTES = 4096;

    private final Member self;
    private final Path directory;
    private final FileChannel lock;
    private final org.apache.ratis.server.RaftServer ratis;
    private final Map<RaftGroupId, StateMachine> machines;
    private final Map<String, RatisGroup> groups = new LinkedHashMap<>();
    private boolean closed;

    private RaftServer(
            Member self,
            Path directory,
            FileChannel lock,
            org.apache.ratis.server.RaftServer ratis,
            Map<RaftGroupId, StateMachine> machines) {
        this.self = self;
        this.directory = directory;
        this.lock = lock;
        this.ratis = ratis;
        this.machines = machines;
    }

    /**
     * Locks the directory, creating it if need be, and listens. Port 0 picks a free port, which suits groups of one.
     *
     * @throws IOException with a message for the user, if the port or the directory can't be had
     */
    public static RaftServer start(String memberId, String bindHost, int port, Path directory) throws IOException {
        if (port < 0 || port > Member.MAX_PORT) {
            throw new IllegalArgumentException("the Raft port is " + port + "; use 0 to " + Member.MAX_PORT);
        }
        String host = bindHost.contains(":") ? "[" + bindHost + "]" : bindHost;
        // Checks the id and the host before anything is created.
        Member unused = new Member(memberId, host + ":" + Math.max(port, 1));
        FileChannel lock = lock(directory);
        Map<RaftGroupId, StateMachine> machines = new ConcurrentHashMap<>();
        try {
            org.apache.ratis.server.RaftServer ratis = org.apache.ratis.server.RaftServer.newBuilder()
                    .setServerId(RaftPeerId.valueOf(memberId))
                    .setProperties(RatisSettings.forServer(bindHost, port, directory))
                    .setStateMachineRegistry(id -> requireNonNull(machines.get(id)))
                    .build();
            try {
                ratis.start();
            } catch (IOException | RuntimeException e) {
                ratis.close();
                throw e;
            }
            int boundPort = ratis.getServerRpc().getInetSocketAddress().getPort();
            return new RaftServer(new Member(memberId, host + ":" + boundPort), directory, lock, ratis, machines);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw new IOException(
                    "cannot listen for Raft on " + host + ":" + port + ": " + Faults.reason(e)
                            + "; choose another address, or stop the process that has this one",
                    e);
        }
    }

    private static FileChannel lock(Path directory) throws IOException {
        FileChannel channel;
        try {
            DurableFiles.createDirectory(directory);
            channel = FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (FileSystemException e) {
            throw new IOException("cannot write to the Raft directory " + directory + ": " + Faults.reason(e), e);
        }
        boolean locked = false;
        try {
            locked = channel.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            // Reported below, like a lock that another process holds.
        } finally {
            if (!locked) {
                channel.close();
            }
        }
        if (!locked) {
            throw new IOException("the Raft directory " + directory + " is in use by another server");
        }
        return channel;
    }

    /** This server's id, with its bind host and the port that it really has. */
    @Override
    public Member member() {
        return self;
    }

    /** Opens a group that takes a snapshot after {@link #DEFAULT_SNAPSHOT_BYTES} of entries. */
    public RaftGroup open(String groupName, List<Member> members, ReplicatedMachine machine) throws IOException {
        return open(groupName, members, machine, DEFAULT_SNAPSHOT_BYTES);
    }

    /**
     * Creates a group or recovers it. Every member opens it with the same name and members, at every start; only a
     * group of one may change its address. On return the machine has read the snapshot, and the log behind it is
     * applied once there is a leader.
     *
     * @param snapshotBytes the bytes of entries between snapshots, or the size of the last snapshot if that is more
     * @throws IOException with a message for the user, if the group's files are damaged or are for other members
     */
    @Override
    public synchronized RaftGroup open(
            String groupName, List<Member> members, ReplicatedMachine machine, long snapshotBytes) throws IOException {
        checkCanOpen(groupName, members, snapshotBytes);
        RaftGroupId id = RaftGroupId.valueOf(UUID.nameUUIDFromBytes(groupName.getBytes(StandardCharsets.UTF_8)));
        GroupDirectory files = new GroupDirectory(directory, groupName, id.getUuid());
        RatisGroup group = new RatisGroup(groupName, ratis, id, machine, files, snapshotBytes);
        try {
            files.claim(self.id(), members);
            group.recover();
            machines.put(id, group.stateMachine());
            RatisSettings.forNextGroup(ratis.getProperties(), files.root(), snapshotBytes);
            List<RaftPeer> peers = members.stream()
                    .map(member -> RaftPeer.newBuilder()
                            .setId(member.id())
                            .setAddress(member.address())
                            .build())
                    .toList();
            RatisSettings.hurryFirstElection(ratis.getProperties(), members.size() == 1);
            ratis.groupManagement(GroupManagementRequest.newAdd(
                    ClientId.randomId(),
                    ratis.getId(),
                    0,
                    org.apache.ratis.protocol.RaftGroup.valueOf(id, peers),
                    false));
            group.start();
            if (members.size() == 1) {
                group.awaitFirstElection();
            }
        } catch (IOException | RuntimeException e) {
            group.stop(null).join();
            throw new IOException(
                    "cannot open the Raft group " + groupName + " in " + files.root() + ": " + Faults.reason(e), e);
        } finally {
            machines.remove(id);
            RatisSettings.hurryFirstElection(ratis.getProperties(), false);
        }
        groups.put(groupName, group);
        return group;
    }

    private void checkCanOpen(String groupName, List<Member> members, long snapshotBytes) {
        Member.checkName("group name", groupName);
        if (closed || groups.containsKey(groupName)) {
            throw new IllegalStateException("cannot open the Raft group " + groupName + ": "
                    + (closed ? "the server is closed" : "it is already open"));
        }
        List<String> ids = members.stream().map(Member::id).distinct().toList();
        long addresses = members.stream().map(Member::address).distinct().count();
        if (!ids.contains(self.id()) || ids.size() != members.size() || addresses != members.size()) {
            throw new IllegalArgumentException("the members of " + groupName + " are " + members
                    + "; they must include " + self.id() + " and repeat no id or address");
        }
        if (snapshotBytes < MIN_SNAPSHOT_BYTES) {
            throw new IllegalArgumentException(
                    "snapshotBytes is " + snapshotBytes + "; use at least " + MIN_SNAPSHOT_BYTES);
        }
    }

    /** Stops every group, fails what waits, and frees the port and the directory. Not for a machine or callback to call. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        groups.values().stream().map(group -> group.stop(null)).toList().forEach(CompletableFuture::join);
        try (lock) {
            ratis.close();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot close the Raft server in " + directory, e);
        }
    }
}
