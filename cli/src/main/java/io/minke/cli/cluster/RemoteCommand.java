package io.minke.cli.cluster;

import io.minke.cli.Minke;
import io.minke.cli.connect.Addresses;
import io.minke.cli.connect.OpenCluster;
import io.minke.client.ClusterClient;
import java.util.List;
import java.util.concurrent.Callable;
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

    abstract void run(ClusterClient client);

    @Override
    public Integer call() {
        try (OpenCluster cluster = OpenCluster.at(server)) {
            run(new ClusterClient(cluster.connector()));
        }
        return Minke.DONE;
    }
}
