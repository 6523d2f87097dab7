package io.minke.raft;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Words for faults, which Ratis wraps many layers deep. */
final class Faults {
    static final String DAMAGE_ADVICE =
            "; if the other members are healthy, empty the whole of this node's data directory and restart it to copy from the leader, otherwise restore a backup";

    private Faults() {}

    static @Nullable Throwable unwrap(@Nullable Throwable fault) {
        return fault instanceof CompletionException ? unwrap(fault.getCause()) : fault;
    }

    static String reason(Throwable fault) {
        Throwable root = fault;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        // The messages of these two are a bare path.
        if (root instanceof AccessDeniedException) {
            return "permission denied for " + root.getMessage();
        }
        if (root instanceof FileAlreadyExistsException) {
            return root.getMessage() + " is not a directory";
        }
        return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    }
}
