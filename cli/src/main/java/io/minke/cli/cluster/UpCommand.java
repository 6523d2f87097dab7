package io.minke.cli.cluster;

import static java.util.Objects.requireNonNull;

import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import io.minke.cli.cluster.LocalNode.Role;
import io.minke.cli.connect.Addresses;
import io.minke.node.DataDirectory;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "up",
        description = "Starts a cluster of processes on loopback, or those of its nodes that are not running."
                + " Once all are ready, it prints the address for --server.",
        sortOptions = false)
final class UpCommand implements Callable<Integer> {
    private static final int FIRST_PORT = 7600;
    private static final int DDB_PORT = 8848;
    private static final int MAX_NODES_OF_A_ROLE = 16;

    private final Terminal terminal;
    private final PrintWriter err;

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(names = "--dir", required = true, paramLabel = "DIR", description = "For data, logs and cluster.json.")
    Path directory = Path.of("");

    @Option(
            names = "--controllers",
            paramLabel = "N",
            description = "How many controllers. Default: 1. It cannot be changed later.")
    @Nullable
    Integer controllers;

    @Option(
            names = "--datanodes",
            paramLabel = "N",
            description = "How many data nodes. Default: 1. It may be raised later.")
    @Nullable
    Integer dataNodes;

    @Option(
            names = "--computenodes",
            paramLabel = "N",
            description = "How many compute nodes. Default: 1. It may be raised later.")
    @Nullable
    Integer computeNodes;

    @Option(
            names = "--base-port",
            paramLabel = "N",
            description = "Each node takes three ports, counting from here. Default: those that are free from 7600.")
    @Nullable
    Integer basePort;

    UpCommand(Terminal terminal, PrintWriter err) {
        this.terminal = terminal;
        this.err = err;
    }

    @Override
    public Integer call() {
        checkRange("--controllers", controllers, MAX_NODES_OF_A_ROLE);
        checkRange("--datanodes", dataNodes, MAX_NODES_OF_A_ROLE);
        checkRange("--computenodes", computeNodes, MAX_NODES_OF_A_ROLE);
        checkRange("--base-port", basePort, Addresses.MAX_PORT - 3 * MAX_NODES_OF_A_ROLE * LocalNode.PORTS);
        Path resolved = terminal.directory().resolve(directory);
        try (DataDirectory held = DataDirectory.claim(resolved, ClusterFile.OWNER, "minke cluster up")) {
            List<LocalNode> recorded = ClusterFile.read(held.path());
            List<LocalNode> nodes = layout(recorded);
            new Launch(held.path(), recorded, nodes, err).run();
            requireNonNull(spec).commandLine().getOut().println(ClusterFile.controllers(nodes));
            return Minke.DONE;
        } catch (IOException failure) {
            throw new CommandException(String.valueOf(failure.getMessage()));
        }
    }

    private void checkRange(String option, @Nullable Integer value, int most) {
        if (value != null && (value < 1 || value > most)) {
            throw wrongUsage(option + " is " + value + "; use 1 to " + most);
        }
    }

    private List<LocalNode> layout(List<LocalNode> recorded) {
        if (basePort != null && !recorded.isEmpty() && recorded.get(0).port() != basePort) {
            throw wrongUsage("the cluster in " + directory + " has --base-port "
                    + recorded.get(0).port() + ", which cannot be changed");
        }
        List<LocalNode> nodes = new ArrayList<>(recorded);
        add(nodes, Role.CONTROLLER, controllers);
        add(nodes, Role.DATANODE, dataNodes);
        add(nodes, Role.COMPUTENODE, computeNodes);
        return nodes;
    }

    private void add(List<LocalNode> nodes, Role role, @Nullable Integer asked) {
        int present = (int) nodes.stream().filter(node -> node.role() == role).count();
        int wanted = asked == null ? Math.max(present, 1) : asked;
        boolean fixed = role == Role.CONTROLLER && present > 0;
        if (wanted < present || (fixed && wanted != present)) {
            throw wrongUsage("the cluster in " + directory + " has --" + role.word() + "s " + present
                    + ", which cannot be " + (fixed ? "changed" : "lowered"));
        }
        for (int number = present + 1; number <= wanted; number++) {
            boolean takesUsual = number == 1 && basePort == null && isFree(DDB_PORT);
            nodes.add(LocalNode.of(
                    role.word() + number,
                    role,
                    0,
                    nextPort(nodes),
                    takesUsual ? OptionalInt.of(DDB_PORT) : OptionalInt.empty()));
        }
    }

    private int nextPort(List<LocalNode> nodes) {
        int port = nodes.isEmpty()
                ? Objects.requireNonNullElse(basePort, FIRST_PORT)
                : nodes.get(nodes.size() - 1).port() + LocalNode.PORTS;
        while (basePort == null
                && !IntStream.range(port, port + LocalNode.PORTS).allMatch(UpCommand::isFree)) {
            port += LocalNode.PORTS;
            if (port + LocalNode.PORTS > Addresses.MAX_PORT) {
                throw new CommandException("cannot find free ports on " + LocalNode.HOST);
            }
        }
        return port;
    }

    private static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    private ParameterException wrongUsage(String problem) {
        return new ParameterException(requireNonNull(spec).commandLine(), problem);
    }
}
