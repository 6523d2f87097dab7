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
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.grpc.GrpcTlsConfig;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeerId;

/** A process's Raft endpoint: one port and one directory, shared by any number of groups. */
public final class RaftServer implements RaftHost {
    public static final long DEFAULT_SNAPSHOT_BYTES = 16 << 20;
    private static final long MIN_SNAPSHOT_BYTES = 4096;

    private final Member self;
    private final Path directory;
    private final FileChannel lock;
    private final org.apache.ratis.server.RaftServer ratis;
    private final Map<RaftGroupId, MachineAdapter> machines;
    private final PeerCalls calls;
    private final Map<String, RatisGroup> groups = new ConcurrentHashMap<>();

    /** Groups open side by side, and the server closes only between them. */
    private final ReadWriteLock closing = new ReentrantReadWriteLock();

    /** Held while Ratis starts a group, because all groups read the same settings. */
    private final Object settingsLock = new Object();

    private boolean closed;

    private RaftServer(
            Member self,
            Path directory,
            FileChannel lock,
            org.apache.ratis.server.RaftServer ratis,
            Map<RaftGroupId, MachineAdapter> machines,
            PeerCalls calls) {
        this.calls = calls;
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
    public static RaftServer start(String memberId, String bindHost, int port, Path directory, RaftSecurity security)
            throws IOException {
        if (port < 0 || port > Member.MAX_PORT) {
            throw new IllegalArgumentException("the Raft port is " + port + "; use 0 to " + Member.MAX_PORT);
        }
        String host = bindHost.contains(":") ? "[" + bindHost + "]" : bindHost;
        // Checks the id and the host before anything is created.
        Member unused = new Member(memberId, host + ":" + Math.max(port, 1));
        FileChannel lock = lock(directory);
        Map<RaftGroupId, MachineAdapter> machines = new ConcurrentHashMap<>();
        PeerCalls calls = new PeerCalls(memberId, security);
        Parameters parameters = new Parameters();
        if (security.keys() != null) {
            GrpcConfigKeys.TLS.setConf(parameters, new GrpcTlsConfig(security.keys(), security.trust(), true));
        }
        PeerProof proof = PeerProof.demanding(security.proof());
        GrpcConfigKeys.Server.setServicesCustomizer(
                parameters,
                (server, types) -> server.addService(calls.service())
                        .intercept(new MessageFilter(RaftPeerId.valueOf(memberId), machines))
                        .intercept(proof));
        try {
            org.apache.ratis.server.RaftServer ratis = org.apache.ratis.server.RaftServer.newBuilder()
                    .setServerId(RaftPeerId.valueOf(memberId))
                    .setProperties(RatisSettings.forServer(bindHost, port, directory))
                    .setParameters(parameters)
                    .setStateMachineRegistry(id -> requireNonNull(machines.get(id)))
                    .build();
            try {
                ratis.start();
            } catch (IOException | RuntimeException failure) {
                ratis.close();
                throw failure;
            }
            int boundPort = ratis.getServerRpc().getInetSocketAddress().getPort();
            return new RaftServer(
                    new Member(memberId, host + ":" + boundPort), directory, lock, ratis, machines, calls);
        } catch (IOException | RuntimeException failure) {
            lock.close();
            throw new IOException(
                    "cannot listen for Raft on " + host + ":" + port + ": " + Faults.reason(failure)
                            + "; choose another address, or stop the process that has this one",
                    failure);
        }
    }

    private static FileChannel lock(Path directory) throws IOException {
        FileChannel channel;
        try {
            DurableFiles.createDirectory(directory);
            channel = FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (FileSystemException failure) {
            throw new IOException(
                    "cannot write to the Raft directory " + directory + ": " + Faults.reason(failure), failure);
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
     * {@inheritDoc}
     *
     * <p>Only a group that has always had one member may change its address, and it can't grow afterwards.
     */
    @Override
    public RaftGroup open(String groupName, List<Member> founders, ReplicatedMachine machine, long snapshotBytes)
            throws IOException {
        closing.readLock().lock();
        try {
            checkCanOpen(groupName, founders, snapshotBytes);
            return create(groupName, founders, machine, snapshotBytes);
        } finally {
            closing.readLock().unlock();
        }
    }

    private RaftGroup create(String groupName, List<Member> founders, ReplicatedMachine machine, long snapshotBytes)
            throws IOException {
        RaftGroupId id = RaftGroupId.valueOf(UUID.nameUUIDFromBytes(groupName.getBytes(StandardCharsets.UTF_8)));
        GroupDirectory files = new GroupDirectory(directory, groupName, id.getUuid());
        RatisGroup group = new RatisGroup(groupName, new Requests(ratis, id), machine, files, snapshotBytes);
        reserve(groupName, group);
        try {
            files.claim(self.id(), founders);
            group.recover();
            boolean isFounder = founders.stream().anyMatch(member -> member.id().equals(self.id()));
            boolean alone = isFounder && founders.size() == 1;
            synchronized (settingsLock) {
                machines.put(id, group.stateMachine());
                RatisSettings.forNextGroup(ratis.getProperties(), files.root(), snapshotBytes);
                RatisSettings.hurryFirstElection(ratis.getProperties(), alone);
                try {
                    group.start(isFounder ? founders : List.of(), calls);
                    if (alone) {
                        group.awaitLoneElection();
                    }
                } finally {
                    RatisSettings.hurryFirstElection(ratis.getProperties(), false);
                }
            }
        } catch (IOException | RuntimeException failure) {
            group.stop(null).join();
            throw new IOException(
                    "cannot open the Raft group " + groupName + " in " + files.root() + ": " + Faults.reason(failure),
                    failure);
        }
        return group;
    }

    /** Takes the name, which a group that stopped for a fault gives up once it has let go of its files. */
    private void reserve(String groupName, RatisGroup group) {
        RatisGroup previous = groups.putIfAbsent(groupName, group);
        if (previous == null) {
            return;
        }
        if (previous.isStopping()) {
            previous.stop(null).join();
            if (groups.replace(groupName, previous, group)) {
                return;
            }
        }
        throw new IllegalStateException("cannot open the Raft group " + groupName + ": it is already open");
    }

    private void checkCanOpen(String groupName, List<Member> founders, long snapshotBytes) {
        Member.checkName("group name", groupName);
        if (closed) {
            throw new IllegalStateException("cannot open the Raft group " + groupName + ": the server is closed");
        }
        if (founders.isEmpty() || !Membership.areDistinct(founders)) {
            throw new IllegalArgumentException("the founders of " + groupName + " are " + founders
                    + "; name at least one, and repeat no id or address");
        }
        if (snapshotBytes < MIN_SNAPSHOT_BYTES) {
            throw new IllegalArgumentException(
                    "snapshotBytes is " + snapshotBytes + "; use at least " + MIN_SNAPSHOT_BYTES);
        }
    }

    /** Stops every group, fails what waits, and frees the port and the directory. Not for a machine or callback to call. */
    @Override
    public void close() {
        closing.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                stopAll();
            }
        } finally {
            closing.writeLock().unlock();
        }
    }

    private void stopAll() {
        groups.values().stream().map(group -> group.stop(null)).toList().forEach(CompletableFuture::join);
        try (lock;
                calls) {
            ratis.close();
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot close the Raft server in " + directory, failure);
        }
    }
}
