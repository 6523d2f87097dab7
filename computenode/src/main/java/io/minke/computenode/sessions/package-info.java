/**
 * Script sessions for remote clients. Each piece of a session's work has a thread of its own, and they run one after
 * another. gRPC's threads never wait.
 */
@NullMarked
package io.minke.computenode.sessions;

import org.jspecify.annotations.NullMarked;
