package io.minke.controller;

import io.minke.proto.MetadataChange;
import java.util.List;

/**
 * What a request comes to.
 *
 * @param obstacle empty if the changes carry the request out. Otherwise they only prepare for it, it is decided again,
 *     and this is the refusal if that goes on for too long.
 */
record Decision(List<MetadataChange> changes, List<String> warnings, String obstacle) {
    static Decision of(List<MetadataChange> changes) {
        return new Decision(changes, List.of(), "");
    }
}
