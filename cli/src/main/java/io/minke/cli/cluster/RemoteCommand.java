package io.minke.cli.cluster;

import io.minke.cli.Minke;
import io.minke.cli.connect.Addresses;
import io.minke.cli.connect.LoginOptions;
import io.minke.cli.connect.OpenCluster;
import io.minke.client.ClusterClient;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command about the nodes of a running cluster. */
abstract class RemoteCommand implements Callable<Integer> {
    @Option(
            names = "--server",
            required = true,
            paramLabel = Addresses.LABEL,
            converter = Addresses.Parser.class,
            description = "The address of any controller.")
    Addresses server = new Addresses(List.of());

    @Mixin
    LoginOptions login = new LoginOptions();

    abstract void run(ClusterClient client);

    @Override
    public Integer call() {
        try (OpenCluster cluster = login.open(server, Path.of(""))) {
            run(new ClusterClient(cluster.connector()));
        }
        return Minke.DONE;
    }
}
