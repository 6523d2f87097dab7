package io.minke.raft;

import java.util.Optional;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;

/** The stored form of an entry: a byte that gives its kind, then the machine's bytes if it has any. */
final class Entries {
    private static final byte BARRIER_KIND = 1;
    private static final byte PROPOSAL_KIND = 2;
    private static final ByteString PROPOSAL_PREFIX = ByteString.copyFrom(new byte[] {PROPOSAL_KIND});

    static final Message BARRIER = wrap(new byte[] {BARRIER_KIND});

    private Entries() {}

    /** Refers to the entry's bytes, with no copy. */
    static Message proposal(byte[] entry) {
        return Message.valueOf(PROPOSAL_PREFIX.concat(UnsafeByteOperations.unsafeWrap(entry)));
    }

    /** The bytes for the machine, or nothing for a barrier. */
    static Optional<byte[]> payload(ByteString stored) {
        return switch (stored.byteAt(0)) {
            case BARRIER_KIND -> Optional.empty();
            case PROPOSAL_KIND -> Optional.of(stored.substring(1).toByteArray());
            default ->
                throw new IllegalStateException("the entry is of an unknown kind; use the release that wrote it");
        };
    }

    static Message wrap(byte[] bytes) {
        return Message.valueOf(UnsafeByteOperations.unsafeWrap(bytes));
    }
}
