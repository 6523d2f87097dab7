package io.minke.raft;

import java.io.IOException;

/** The refusal of what another release has stored in a group. */
public final class Formats {
    private Formats() {}

    /** Throws unless the stored version is the one that this release reads. */
    public static void require(String what, int stored, int known) throws IOException {
        if (stored != known) {
            throw new IOException(what + " has format " + stored + ", and this release reads format " + known
                    + "; use the release that wrote it");
        }
    }
}
