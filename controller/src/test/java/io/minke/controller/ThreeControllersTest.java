package io.minke.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.grpc.Channel;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.minke.node.SystemPlatform;
import io.minke.node.access.Security;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.Done;
import io.minke.proto.ListCatalogsRequest;
import io.minke.proto.ListNodesRequest;
import io.minke.proto.NameRequest;
import io.minke.proto.NodeInfo;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Raft runs on loopback, and the controllers' own services in-process. */
class ThreeControllersTest {
    @TempDir
    Path directory;

    private final SystemPlatform platform = SystemPlatform.withTimer();
    private final Map<String, ManagedChannel> channels = new ConcurrentHashMap<>();
    private final Map<String, ControllerNode> nodes = new HashMap<>();
    private final Map<String, Server> servers = new HashMap<>();
    private final List<ControllerMember> members = new ArrayList<>();

    private Channel channel(String address) {
        return channels.computeIfAbsent(
                address, unused -> InProcessChannelBuilder.forName(address).build());
    }

    private void start(ControllerMember member) throws IOException {
        ControllerNode node = ControllerNode.durable(
                platform,
                directory.resolve(member.name()),
                "127.0.0.1",
                members,
                member.name(),
                this::channel,
                Security.NONE,
                AdminPassword.UNSET);
        nodes.put(member.name(), node);
        servers.put(
                member.name(),
                InProcessServerBuilder.forName(member.address())
                        .addServices(node.services())
                        .build()
                        .start());
    }

    private void stop(String name) {
        servers.remove(name).shutdownNow();
        nodes.remove(name).close();
    }

    private ControllerGrpc.ControllerBlockingStub at(ControllerMember member) {
        return ControllerGrpc.newBlockingStub(channel(member.address()));
    }

    private String leaderSeenBy(ControllerMember member) {
        return await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .until(
                        () -> at(member).listNodes(ListNodesRequest.getDefaultInstance()).getNodesList().stream()
                                .filter(NodeInfo::getLeader)
                                .findFirst()
                                .orElseThrow()
                                .getName(),
                        nodes::containsKey);
    }

    @AfterEach
    void stopAll() {
        List.copyOf(nodes.keySet()).forEach(this::stop);
        channels.values().forEach(ManagedChannel::shutdownNow);
        platform.close();
    }

    @Test
    void anyMemberTakesAnyCallAndTheCatalogOutlivesItsLeader() throws IOException {
        for (String name : List.of("one", "two", "three")) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                members.add(new ControllerMember(
                        name, InProcessServerBuilder.generateName(), "127.0.0.1:" + free.getLocalPort()));
            }
        }
        for (ControllerMember member : members) {
            start(member);
        }
        for (ControllerMember member : members) {
            leaderSeenBy(member);
            Done unused = at(member)
                    .createCatalog(
                            NameRequest.newBuilder().setName(member.name()).build());
            assertThatThrownBy(() -> at(member)
                            .createCatalog(
                                    NameRequest.newBuilder().setName("one").build()))
                    .hasMessageContaining("exists already");
        }
        stop(leaderSeenBy(members.get(0)));
        for (ControllerMember member : members) {
            if (nodes.containsKey(member.name())) {
                leaderSeenBy(member);
                assertThat(at(member)
                                .listCatalogs(ListCatalogsRequest.getDefaultInstance())
                                .getNamesList())
                        .containsExactly("one", "two", "three");
            }
        }
    }
}
