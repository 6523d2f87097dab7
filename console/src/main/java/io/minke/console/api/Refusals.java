package io.minke.console.api;

import io.grpc.Status;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.minke.client.ClusterException;
import io.minke.columnar.DataException;
import java.util.Map;
import java.util.Objects;

/** Turns a failure into an HTTP status and {@code {"error": "..."}}. */
public final class Refusals {
    private Refusals() {}

    public static void mount(RoutesConfig routes) {
        routes.exception(
                HttpResponseException.class, (refusal, request) -> send(request, refusal.getStatus(), refusal));
        routes.exception(Exception.class, (failure, request) -> send(request, statusOf(failure), failure));
    }

    private static void send(Context request, int status, Exception failure) {
        request.status(status).json(Map.of("error", messageOf(failure)));
    }

    public static String messageOf(Exception failure) {
        if (failure instanceof DataException || failure instanceof HttpResponseException) {
            return String.valueOf(failure.getMessage());
        }
        Status status = Status.fromThrowable(failure);
        return Objects.requireNonNullElse(status.getDescription(), "a fault in Minke itself: " + failure);
    }

    private static int statusOf(Exception failure) {
        Status.Code code = failure instanceof ClusterException refusal
                ? refusal.code()
                : failure instanceof DataException
                        ? Status.Code.INVALID_ARGUMENT
                        : Status.fromThrowable(failure).getCode();
        return switch (code) {
            case INVALID_ARGUMENT, OUT_OF_RANGE -> 400;
            case UNAUTHENTICATED -> 401;
            case PERMISSION_DENIED -> 403;
            case NOT_FOUND -> 404;
            case ALREADY_EXISTS, ABORTED, FAILED_PRECONDITION -> 409;
            case RESOURCE_EXHAUSTED -> 429;
            case UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED -> 503;
            default -> 500;
        };
    }
}
