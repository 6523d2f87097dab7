package io.minke.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.cli.Minke;
import io.minke.integration.ClassArchive;
import io.minke.integration.Keys;
import io.minke.integration.MinkeProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;

/** One server of a {@link Cluster}, through all its processes. It signals only the process that it has started. */
final class Node {
    enum Role {
        CONTROLLER,
        DATANODE,
        COMPUTENODE;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    final String name;
    final Role role;
    final int port;
    final Path directory;

    private final Path log;
    private final Keys keys;
    private final SSLSocketFactory tls;
    private final Supplier<String> peers;
    private volatile Process process;
    private volatile boolean wanted;
    private volatile boolean paused;

    /** {@code peers} is the option that names the controllers. */
    Node(String name, Role role, int port, Path data, Path logs, Keys keys, Supplier<String> peers) {
        this.keys = keys;
        this.tls = keys.https().getSocketFactory();
        this.name = name;
        this.role = role;
        this.port = port;
        this.directory = data.resolve(name);
        this.log = logs.resolve(name + ".log");
        this.peers = peers;
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    void start() {
        List<String> arguments = new ArrayList<>(ClassArchive.flags());
        arguments.addAll(List.of(
                // Memory that is touched for the first time is dear, and these processes are short-lived.
                "-Xmn24m", Minke.class.getName(), role.word(), "--name=" + name, "--port=" + port, peers.get()));
        arguments.addAll(keys.ofNode());
        if (role == Role.CONTROLLER) {
            arguments.add(keys.ofController());
        }
        if (role != Role.COMPUTENODE) {
            arguments.add("--data-dir=" + directory);
        }
        try {
            process = MinkeProcess.java(directory.getParent(), arguments)
                    .redirectOutput(Redirect.appendTo(log.toFile()))
                    .start();
            wanted = true;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** SIGKILL, which ends a paused process too. */
    void kill() {
        end(Process::destroyForcibly);
    }

    /** SIGTERM. Returns the exit status. */
    int terminate() {
        end(Process::destroy);
        return process.exitValue();
    }

    private void end(Consumer<Process> signal) {
        wanted = false;
        paused = false;
        if (process != null) {
            signal.accept(process);
            process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
        }
    }

    void pause() {
        paused = true;
        signal("STOP");
    }

    void resume() {
        signal("CONT");
        paused = false;
    }

    private void signal(String signal) {
        checkAlive();
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()).start();
            assertThat(kill.onExit().join().exitValue())
                    .as("SIG%s to %s", signal, name)
                    .isZero();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Whether it is neither killed nor paused. It may still be starting. */
    boolean isRunning() {
        return wanted && !paused;
    }

    void checkAlive() {
        if (wanted && !process.isAlive()) {
            throw new AssertionError(
                    name + " has ended by itself, with status " + process.exitValue() + "; see " + log);
        }
    }

    boolean isReady() {
        try {
            HttpsURLConnection probe = (HttpsURLConnection) URI.create("https://127.0.0.1:" + (port + 1) + "/readyz")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            probe.setSSLSocketFactory(tls);
            probe.setReadTimeout(2000);
            boolean ready = probe.getResponseCode() == HttpURLConnection.HTTP_OK;
            // Reading to the end keeps the connection, which spares the next probe a handshake.
            try (InputStream body = ready ? probe.getInputStream() : probe.getErrorStream()) {
                body.readAllBytes();
            }
            return ready;
        } catch (IOException notYet) {
            return false;
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
