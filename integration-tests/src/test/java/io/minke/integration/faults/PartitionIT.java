package io.minke.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.ContainerNetwork;
import io.minke.integration.CapitalFlow;
import io.minke.integration.Image;
import io.minke.integration.Run;
import io.minke.integration.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.lifecycle.Startables;

/** Cuts a leader off the network of its containers. It needs Docker, and fails without. */
class PartitionIT {
    private static final String SERVER = "controller:7600";
    private static final List<String> DATA_NODES = List.of("datanode1", "datanode2", "datanode3");

    private final ImageFromDockerfile image = Image.ofCheckout();
    private final Network network = Network.newNetwork();
    private final Map<String, GenericContainer<?>> nodes = new LinkedHashMap<>();

    private void add(String role, String name, String options) {
        GenericContainer<?> node = new GenericContainer<>(image);
        node.withNetwork(network)
                .withNetworkAliases(name)
                .withEnv(Image.SECRETS)
                .withEnv("MINKE_JAVA_OPTIONS", "-Xmx256m -XX:TieredStopAtLevel=1")
                .withCommand(role + " --name " + name + " " + options)
                .waitingFor(Wait.forLogMessage(".*Z ready\\n", 1).withStartupTimeout(Duration.ofMinutes(3)));
        nodes.put(name, node);
    }

    @AfterEach
    void stop() {
        nodes.values().forEach(GenericContainer::stop);
        network.close();
    }

    /** Nodes advertise their names in the network, so the client runs there too. */
    private Run minke(String... arguments) throws IOException, InterruptedException {
        ExecResult result = nodes.get("controller")
                .execInContainer(Stream.of(List.of("minke"), List.of(arguments), List.of("--server", SERVER))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        return new Run(result.getExitCode(), result.getStdout(), result.getStderr());
    }

    private Run script(String script) throws IOException, InterruptedException {
        return minke("run", "--format", "csv", "-e", script);
    }

    private String leaderOtherThan(String former) {
        AtomicReference<String> leader = new AtomicReference<>();
        Waiting.until(() -> {
            leader.set(script("getStreamingLeader(0)").out().strip());
            return DATA_NODES.contains(leader.get()) && !leader.get().equals(former);
        });
        return leader.get();
    }

    @Test
    @Timeout(600)
    void writesGoOnWhileTheLeaderIsCutOffAndItCatchesUpAfterwards() throws Exception {
        add("controller", "controller", "--data-dir /data --members controller=" + SERVER + ":7602");
        DATA_NODES.forEach(
                name -> add("datanode", name, "--data-dir /data --advertise " + name + " --server " + SERVER));
        add("computenode", "computenode", "--advertise computenode --server " + SERVER);
        Startables.deepStart(nodes.values()).join();
        String first = leaderOtherThan("");
        script(CapitalFlow.submit() + CapitalFlow.feed(0, 5_000)).cleanLines();

        DockerClient docker = DockerClientFactory.instance().client();
        String isolated = nodes.get(first).getContainerId();
        docker.disconnectFromNetworkCmd()
                .withNetworkId(network.getId())
                .withContainerId(isolated)
                .exec();
        String second = leaderOtherThan(first);
        List<String> undisturbed = CapitalFlow.undisturbed();
        assertThat(script(CapitalFlow.feed(5_000, 15_000) + CapitalFlow.READ).cleanLines())
                .isEqualTo(undisturbed.subList(0, 15_001));

        docker.connectToNetworkCmd()
                .withNetworkId(network.getId())
                .withContainerId(isolated)
                .withContainerNetwork(new ContainerNetwork().withAliases(first))
                .exec();
        Waiting.until(() -> minke("cluster", "status", "--format", "csv").out().contains(first + ":7600,up"));

        // From here on there is no majority without the node that was cut off.
        nodes.get(second).stop();
        leaderOtherThan(second);
        assertThat(script(CapitalFlow.feed(15_000, CapitalFlow.TRADES) + CapitalFlow.READ)
                        .cleanLines())
                .isEqualTo(undisturbed);
    }
}
