package io.minke.ddb.transport;

/** The client has gone, so there is nobody to write to. */
public final class ClosedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ClosedException() {
        super("the connection has closed");
    }
}
