package io.minke.cli.connect;

import io.grpc.Deadline;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.minke.client.NetworkConnector;
import io.minke.proto.CatalogList;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.ListCatalogsRequest;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;

/** Asks every controller at once, so that one which hangs does not hide one which works. */
final class Greeting {
    /** Long enough for an election, and short enough that the command ends within 10 seconds. */
    private static final int PATIENCE_SECONDS = 5;

    private static final int RETRY_MILLIS = 100;

    private final NetworkConnector network;
    private final Addresses controllers;
    private final Deadline deadline = Deadline.after(PATIENCE_SECONDS, TimeUnit.SECONDS);
    private final CompletableFuture<Optional<String>> first = new CompletableFuture<>();
    private final Map<String, String> reasons = new ConcurrentHashMap<>();
    private final AtomicInteger waiting;

    Greeting(NetworkConnector network, Addresses controllers) {
        this.network = network;
        this.controllers = controllers;
        this.waiting = new AtomicInteger(controllers.all().size());
    }

    /** @throws CommandException if none answers */
    String firstToAnswer() {
        controllers.all().forEach(this::ask);
        return first.join()
                .orElseThrow(() -> OpenCluster.unreachable(
                        controllers,
                        controllers.all().stream().map(reasons::get).distinct().collect(Collectors.joining("; "))));
    }

    private void ask(String address) {
        ControllerGrpc.newStub(network.at(address))
                .withDeadline(deadline)
                .listCatalogs(ListCatalogsRequest.getDefaultInstance(), new StreamObserver<>() {
                    @Override
                    public void onNext(CatalogList reply) {
                        first.complete(Optional.of(address));
                    }

                    @Override
                    public void onError(Throwable failure) {
                        onRefusal(address, Status.fromThrowable(failure));
                    }

                    @Override
                    public void onCompleted() {}
                });
    }

    private void onRefusal(String address, Status status) {
        if (status.getCode() == Status.Code.UNAUTHENTICATED) {
            first.complete(Optional.of(address));
            return;
        }
        // With no cause, it is the server's own reply: it is starting, or an election is under way.
        if (status.getCode() == Status.Code.UNAVAILABLE && status.getCause() == null && !first.isDone()) {
            reasons.put(address, reason(address, status));
            CompletableFuture.delayedExecutor(RETRY_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> ask(address));
            return;
        }
        reasons.putIfAbsent(address, reason(address, status));
        if (waiting.decrementAndGet() == 0) {
            first.complete(Optional.empty());
        }
    }

    private static String reason(String address, Status status) {
        if (status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
            return "no answer in " + PATIENCE_SECONDS + " seconds";
        }
        for (Throwable cause = status.getCause(); cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException) {
                return "no such host";
            } else if (cause instanceof SSLException) {
                return String.valueOf(cause.getMessage()).startsWith("not an SSL")
                        ? "it does not speak TLS; leave out --tls-ca"
                        : "its certificate is not from --tls-ca, or not for this host name";
            }
        }
        String description = String.valueOf(status.getDescription());
        if (description.contains("Network closed") || description.contains("Connection reset")) {
            return "it closes the connection; if it speaks TLS, give --tls-ca";
        }
        if (status.getCode() != Status.Code.UNAVAILABLE) {
            return address + " is not the gRPC port of a Minke controller";
        }
        // Netty puts the system call first, and the address last.
        return description
                .replace(address + ": ", "")
                .replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "")
                .replaceFirst(": \\S*/\\S+$", "");
    }
}
