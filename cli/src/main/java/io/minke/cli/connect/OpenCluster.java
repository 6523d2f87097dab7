package io.minke.cli.connect;

import io.grpc.ChannelCredentials;
import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.cli.embedded.StorageLimits;
import io.minke.client.Connector;
import io.minke.client.Login;
import io.minke.client.NetworkConnector;
import io.minke.datanode.DataNodeSettings;
import io.minke.node.DataDirectory;
import io.minke.node.GrpcLogs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cluster that a command is using. Closing it stops the cluster only if that runs in this process. */
public final class OpenCluster implements AutoCloseable {
    private final Connector connector;
    private final Runnable closer;

    private OpenCluster(Connector connector, Runnable closer) {
        this.connector = connector;
        this.closer = closer;
    }

    public static OpenCluster temporary(Consumer<String> errors) {
        EmbeddedCluster cluster = EmbeddedCluster.temporary(warningTo(errors, EmbeddedCluster.temporarySettings()));
        return new OpenCluster(cluster, cluster::close);
    }

    private static DataNodeSettings warningTo(Consumer<String> errors, DataNodeSettings settings) {
        return settings.withWarnings(warning -> errors.accept("minke: warning: " + warning));
    }

    static OpenCluster in(Path directory, String command, Consumer<String> errors) {
        try {
            DataDirectory files = EmbeddedCluster.claim(directory, command);
            EmbeddedCluster cluster = EmbeddedCluster.durable(
                    files, "", warningTo(errors, StorageLimits.defaults().in(files)));
            return new OpenCluster(cluster, cluster::close);
        } catch (IOException failure) {
            throw new CommandException(String.valueOf(failure.getMessage()));
        }
    }

    /** Returns once a controller answers, or throws a {@link CommandException}. */
    static OpenCluster at(Addresses controllers, ChannelCredentials transport) {
        GrpcLogs.quiet();
        List<String> order = new ArrayList<>(controllers.all());
        try (NetworkConnector probe = new NetworkConnector(order, transport)) {
            Collections.rotate(order, -order.indexOf(new Greeting(probe, controllers).firstToAnswer()));
        }
        NetworkConnector network = new NetworkConnector(order, transport);
        return new OpenCluster(network, network::close);
    }

    /** With no addresses, the cluster is in this process. */
    public static CommandException unreachable(@Nullable Addresses controllers, String reason) {
        String where = controllers == null ? "" : " at " + controllers;
        return new CommandException(Minke.UNREACHABLE, "cannot reach the cluster" + where + ": " + reason);
    }

    OpenCluster as(Login login) {
        return new OpenCluster(connector.as(login), closer);
    }

    public Connector connector() {
        return connector;
    }

    /** For a thread that may be interrupted during a call. */
    public Connector interruptibleConnector() {
        return connector instanceof EmbeddedCluster embedded ? embedded.onOtherThreads() : connector;
    }

    @Override
    public void close() {
        closer.run();
    }
}
