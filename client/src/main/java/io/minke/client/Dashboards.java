package io.minke.client;

import io.minke.proto.ControllerGrpc;
import io.minke.proto.DashboardInfo;
import io.minke.proto.NameRequest;
import java.util.List;

/** Blocking calls about the console's dashboards. */
public final class Dashboards {
    private final ClusterClient client;
    private final ControllerGrpc.ControllerBlockingStub controller;

    Dashboards(ClusterClient client, ControllerGrpc.ControllerBlockingStub controller) {
        this.client = client;
        this.controller = controller;
    }

    /** The revision is that of the stored one which it replaces, or 0. */
    public DashboardInfo save(String name, String definition, long revision) {
        return client.asking(() -> controller.saveDashboard(DashboardInfo.newBuilder()
                .setName(name)
                .setDefinition(definition)
                .setRevision(revision)
                .build()));
    }

    public void drop(String name) {
        client.changing(() ->
                controller.dropDashboard(NameRequest.newBuilder().setName(name).build()));
    }

    /** One, or all without their definitions if the name is empty. */
    public List<DashboardInfo> list(String name) {
        return client.asking(() -> controller.listDashboards(
                        NameRequest.newBuilder().setName(name).build()))
                .getDashboardsList();
    }
}
