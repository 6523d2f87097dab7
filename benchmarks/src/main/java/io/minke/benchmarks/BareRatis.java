package io.minke.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.client.RaftClient;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.retry.RetryPolicies;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.apache.ratis.util.TimeDuration;

/** Three Ratis servers with an empty state machine, each in a process, tuned as far as settings go, and their client. */
public final class BareRatis implements Ingest.Sender, AutoCloseable {
    private static final int MEMBERS = 3;
    private static final RaftGroupId GROUP = RaftGroupId.valueOf(new UUID(1, 1));

    private final Path directory = Files.createTempDirectory("minke-ratis");
    private final List<Process> servers = new ArrayList<>();
    private final Semaphore room = new Semaphore(Ingest.IN_FLIGHT);
    private final RaftClient client;
    private final Message entry;
    private volatile boolean refused;

    BareRatis(int entryBytes) throws IOException {
        List<String> ports = new ArrayList<>();
        for (int member = 0; member < MEMBERS; member++) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                ports.add(Integer.toString(free.getLocalPort()));
            }
        }
        for (String port : ports) {
            servers.add(new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Djava.util.concurrent.ForkJoinPool.common.parallelism=2",
                            "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                            "-cp",
                            System.getProperty("java.class.path"),
                            BareRatis.class.getName(),
                            directory.toString(),
                            port,
                            String.join(",", ports))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start());
        }
        byte[] bytes = new byte[entryBytes];
        new Random(1).nextBytes(bytes);
        entry = Message.valueOf(UnsafeByteOperations.unsafeWrap(bytes));
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        client = RaftClient.newBuilder()
                .setProperties(new RaftProperties())
                .setRaftGroup(groupOf(ports))
                .setRetryPolicy(RetryPolicies.retryUpToMaximumCountWithFixedSleep(
                        300, TimeDuration.valueOf(100, TimeUnit.MILLISECONDS)))
                .build();
        refused = !client.io().send(entry).isSuccess();
    }

    private static RaftGroup groupOf(List<String> ports) {
        return RaftGroup.valueOf(
                GROUP,
                ports.stream()
                        .map(port -> RaftPeer.newBuilder()
                                .setId(port)
                                .setAddress("127.0.0.1:" + port)
                                .build())
                        .toList());
    }

    /** A server. It ends when its standard input does. */
    public static void main(String[] arguments) throws IOException {
        String port = arguments[1];
        RaftProperties properties = new RaftProperties();
        GrpcConfigKeys.Server.setHost(properties, "127.0.0.1");
        GrpcConfigKeys.Server.setPort(properties, Integer.parseInt(port));
        RaftServerConfigKeys.setStorageDir(
                properties, List.of(Path.of(arguments[0], port).toFile()));
        RaftServerConfigKeys.Rpc.setTimeoutMin(properties, TimeDuration.valueOf(2, TimeUnit.SECONDS));
        RaftServerConfigKeys.Rpc.setTimeoutMax(properties, TimeDuration.valueOf(3, TimeUnit.SECONDS));
        RaftServerConfigKeys.Log.Appender.setWaitTimeMin(properties, TimeDuration.ZERO);
        RaftServerConfigKeys.Log.setLogMetadataEnabled(properties, false);
        RaftServer.newBuilder()
                .setServerId(RaftPeerId.valueOf(port))
                .setProperties(properties)
                .setGroup(groupOf(List.of(arguments[2].split(","))))
                .setStateMachine(new BaseStateMachine() {
                    /** The default sends each entry back. */
                    @Override
                    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
                        updateLastAppliedTermIndex(
                                transaction.getLogEntry().getTerm(),
                                transaction.getLogEntry().getIndex());
                        return CompletableFuture.completedFuture(Message.EMPTY);
                    }
                })
                .build()
                .start();
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }

    @Override
    public void send() throws InterruptedException {
        room.acquire();
        if (refused) {
            throw new IllegalStateException("bare Ratis has refused an entry");
        }
        CompletableFuture<?> unused = client.async().send(entry).whenComplete((reply, failure) -> {
            if (failure != null || !reply.isSuccess()) {
                refused = true;
            }
            room.release();
        });
    }

    @Override
    public void close() throws IOException {
        room.acquireUninterruptibly(Ingest.IN_FLIGHT);
        client.close();
        servers.forEach(server -> server.destroyForcibly().onExit().join());
        Benchmarks.deleteTree(directory);
    }
}
