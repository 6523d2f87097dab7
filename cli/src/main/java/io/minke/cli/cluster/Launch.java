package io.minke.cli.cluster;

import io.minke.cli.CommandException;
import io.minke.cli.connect.Secrets;
import io.minke.cli.embedded.Polling;
import io.minke.node.access.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** One run of {@code cluster up}. If it fails or is interrupted, it stops what it started, and nothing else. */
final class Launch {
    private static final int READY_SECONDS = 180;
    private static final int PROBE_MILLIS = 2000;
    private static final int MAX_PROBE_BYTES = 1024;

    private final Path directory;
    private final List<LocalNode> recorded;
    private final List<LocalNode> nodes;
    private final PrintWriter err;
    private final NodeProcesses processes;
    private final Map<LocalNode, Process> started = new ConcurrentHashMap<>();

    /** The nodes are those recorded, and any new ones after them. */
    Launch(Path directory, List<LocalNode> recorded, List<LocalNode> nodes, PrintWriter err) {
        this.directory = directory;
        this.recorded = recorded;
        this.nodes = new ArrayList<>(nodes);
        this.err = err;
        this.processes = new NodeProcesses(directory);
    }

    void run() throws IOException {
        Thread onInterrupt = new Thread(() -> started.values().forEach(Process::destroy));
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        try {
            startMissing();
            awaitReady();
        } catch (IOException | RuntimeException failure) {
            undo();
            throw failure;
        } finally {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        }
        err.println(nodes.size() + " nodes are ready, of which " + started.size()
                + " have just started; the logs are in " + directory);
    }

    private void startMissing() throws IOException {
        for (int index = 0; index < nodes.size(); index++) {
            LocalNode node = nodes.get(index);
            if (processes.find(node).isEmpty()) {
                Process process = processes.start(node, nodes);
                nodes.set(index, node.withPid(process.pid()));
                started.put(nodes.get(index), process);
                // At once, so that 'cluster down' finds it even if this command is killed.
                ClusterFile.write(directory, nodes);
            }
        }
    }

    private void awaitReady() throws IOException {
        List<LocalNode> waiting = new ArrayList<>(nodes);
        SSLSocketFactory tls = trustOfTheNodes();
        boolean ready = Polling.until(READY_SECONDS, () -> {
            nodes.forEach(this::checkAlive);
            while (!waiting.isEmpty() && isReady(waiting.get(0), tls)) {
                waiting.remove(0);
            }
            return waiting.isEmpty();
        });
        if (!ready) {
            throw new IOException(waiting.get(0).id() + " is not ready after " + READY_SECONDS + " seconds; see "
                    + processes.log(waiting.get(0)));
        }
    }

    /** They have this process's environment. Null if they speak no TLS. */
    private static @Nullable SSLSocketFactory trustOfTheNodes() throws IOException {
        Optional<String> authorities = Secrets.fromEnvironment("MINKE_TLS_CA");
        if (authorities.isEmpty()) {
            return null;
        }
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {Tls.trusting(Path.of(authorities.get()))}, null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException absent) {
            throw new IOException(absent);
        }
    }

    private void checkAlive(LocalNode node) {
        Process process = started.get(node);
        if (process == null ? processes.find(node).isEmpty() : !process.isAlive()) {
            throw new CommandException(
                    node.id() + " has ended" + lastWords(processes.log(node)) + " (see " + processes.log(node) + ")");
        }
    }

    private static String lastWords(Path log) {
        try (Stream<String> lines = Files.lines(log)) {
            return lines.filter(line -> !line.isBlank() && !line.startsWith("See '"))
                    .reduce((earlier, later) -> later)
                    .map(line -> ": " + line.replaceFirst("^minke: ", ""))
                    .orElse("");
        } catch (IOException | UncheckedIOException unreadable) {
            return "";
        }
    }

    /** Another cluster's node on the same port must not pass for ours, so the reply names its process. */
    private static boolean isReady(LocalNode node, @Nullable SSLSocketFactory tls) {
        try {
            HttpURLConnection probe = (HttpURLConnection) URI.create(
                            (tls == null ? "http://" : "https://") + LocalNode.HOST + ":" + node.httpPort() + "/readyz")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            if (probe instanceof HttpsURLConnection secure) {
                secure.setSSLSocketFactory(tls);
            }
            probe.setConnectTimeout(PROBE_MILLIS);
            probe.setReadTimeout(PROBE_MILLIS);
            boolean ready = probe.getResponseCode() == HttpURLConnection.HTTP_OK;
            // Closing only the body keeps the connection, which spares the next probe a TLS handshake.
            try (InputStream body = ready ? probe.getInputStream() : probe.getErrorStream()) {
                if (body != null) {
                    body.readNBytes(MAX_PROBE_BYTES);
                }
            }
            return ready && probe.getHeaderFieldLong("Minke-Pid", 0) == node.pid();
        } catch (IOException notYet) {
            return false;
        }
    }

    /** Forgets the new nodes, so that the next attempt may ask for other ports. */
    private void undo() throws IOException {
        started.values().forEach(Process::destroy);
        processes.stop(List.copyOf(started.keySet()), warning -> err.println("warning: " + warning));
        if (recorded.isEmpty()) {
            Files.deleteIfExists(directory.resolve(ClusterFile.NAME));
        } else {
            ClusterFile.write(directory, recorded);
        }
    }
}
