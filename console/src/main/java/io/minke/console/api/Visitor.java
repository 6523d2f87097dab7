package io.minke.console.api;

import io.minke.client.ClusterClient;
import io.minke.client.Connector;

/** Whoever sent a request, and their way to the cluster. The token is empty if they have not logged in. */
public record Visitor(String token, Connector connector, ClusterClient client) {}
