package io.minke.cli.cluster;

import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.connect.Secrets;
import io.minke.cli.embedded.Polling;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts, finds and stops the processes of the nodes in one directory. */
final class NodeProcesses {
    private static final int STOP_SECONDS = 30;

    private final Path directory;

    /** The path is a real one, so that a node has the same mark whichever way its directory is named. */
    NodeProcesses(Path directory) {
        this.directory = directory;
    }

    /** It comes first, because only the start of a long command line can be read back. It is ASCII for any path. */
    private String mark(LocalNode node) {
        return "-Dminke.node=" + node.id() + "@"
                + UUID.nameUUIDFromBytes(directory.toString().getBytes(StandardCharsets.UTF_8));
    }

    Path log(LocalNode node) {
        return directory.resolve(node.id() + ".log");
    }

    /** The recorded process, if it is still this node. The system may have given its id to another. */
    Optional<ProcessHandle> find(LocalNode node) {
        return ProcessHandle.of(node.pid())
                .filter(process -> process.info().commandLine().orElse("").contains(mark(node)));
    }

    Process start(LocalNode node, List<LocalNode> all) throws IOException {
        List<String> command = new ArrayList<>();
        // In a session of its own, a node gets none of the terminal's signals. macOS has only nohup.
        command.add(Files.isExecutable(Path.of("/usr/bin/setsid")) ? "/usr/bin/setsid" : "nohup");
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add(mark(node));
        command.add(node.role() == LocalNode.Role.CONTROLLER ? "-Xmx256m" : "-Xmx1g");
        // The launcher's flags and the user's, which come later and so prevail.
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Minke.class.getName()));
        command.addAll(arguments(node, all));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log(node).toFile()));
        // These could only contradict the layout. Others, such as MINKE_TABLE_CAP, reach the nodes that have them.
        builder.environment()
                .keySet()
                .removeAll(List.of("MINKE_ADVERTISE", "MINKE_MEMBERS", "MINKE_RAFT_PORT", "MINKE_CONFIG"));
        giveSecret(builder.environment());
        if (node.role() != LocalNode.Role.CONTROLLER) {
            builder.environment().remove("MINKE_ADMIN_PASSWORD");
        }
        return builder.start();
    }

    /** A cluster that is given a password and no secret gets one of its own, which it keeps from then on. */
    private void giveSecret(Map<String, String> environment) throws IOException {
        Predicate<String> isSet = name -> Stream.of(name, name + "_FILE")
                .anyMatch(variable -> Secrets.fromEnvironment(variable).isPresent());
        Path file = directory.resolve("cluster-secret");
        if (isSet.test("MINKE_CLUSTER_SECRET")) {
            return;
        }
        if (isSet.test("MINKE_ADMIN_PASSWORD") && !Files.exists(file)) {
            Secrets.write(file, Secrets.random() + "\n");
        }
        if (Files.exists(file)) {
            environment.put("MINKE_CLUSTER_SECRET_FILE", file.toString());
        }
    }

    private List<String> arguments(LocalNode node, List<LocalNode> all) {
        List<String> arguments = new ArrayList<>(List.of(
                node.role().word(),
                "--name=" + node.id(),
                "--bind=" + LocalNode.HOST,
                "--port=" + node.port(),
                "--http-port=" + node.httpPort()));
        if (node.role() != LocalNode.Role.COMPUTENODE) {
            arguments.add("--data-dir=" + directory.resolve(node.id()));
        } else {
            arguments.add("--ddb-port=" + node.ddbPort());
        }
        if (node.role() == LocalNode.Role.CONTROLLER) {
            arguments.add(all.stream()
                    .filter(member -> member.role() == LocalNode.Role.CONTROLLER)
                    .map(member -> member.id() + "=" + member.address() + ":" + member.raftPort())
                    .collect(Collectors.joining(",", "--members=", "")));
        } else {
            arguments.add("--server=" + ClusterFile.controllers(all));
        }
        return arguments;
    }

    /** Asks them all to stop, kills those that will not, and returns how many were running. */
    int stop(List<LocalNode> nodes, Consumer<String> warnings) {
        List<LocalNode> running = running(nodes);
        running.forEach(node -> find(node).ifPresent(ProcessHandle::destroy));
        if (!Polling.until(STOP_SECONDS, () -> running(running).isEmpty())) {
            for (LocalNode node : running(running)) {
                warnings.accept(node.id() + " did not stop in " + STOP_SECONDS + " seconds, so it is killed");
                find(node).ifPresent(ProcessHandle::destroyForcibly);
            }
            if (!Polling.until(STOP_SECONDS, () -> running(running).isEmpty())) {
                throw new CommandException(
                        "cannot stop process " + running(running).get(0).pid() + "; is it another user's?");
            }
        }
        return running.size();
    }

    private List<LocalNode> running(List<LocalNode> nodes) {
        return nodes.stream().filter(node -> find(node).isPresent()).toList();
    }
}
