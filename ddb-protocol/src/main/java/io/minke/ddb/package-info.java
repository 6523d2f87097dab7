/**
 * Serves DolphinDB's own clients. Each connection has a thread, which reads a whole request, runs it in the connection's
 * session and writes the reply. So a request that is cut off does nothing.
 */
@NullMarked
package io.minke.ddb;

import org.jspecify.annotations.NullMarked;
