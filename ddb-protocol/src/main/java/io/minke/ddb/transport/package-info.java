/**
 * The port: TCP or WebSocket, on Netty. Its threads only move bytes and never wait. A connection's own thread reads and
 * writes through a {@link io.minke.ddb.transport.Link}, so a client that stalls holds up that thread alone.
 */
@NullMarked
package io.minke.ddb.transport;

import org.jspecify.annotations.NullMarked;
