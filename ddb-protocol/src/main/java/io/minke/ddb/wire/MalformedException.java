package io.minke.ddb.wire;

/** The bytes are no request, or one beyond a limit. Nobody knows where the next starts, so the connection must end. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedException(String problem) {
        super(problem);
    }
}
