/**
 * Requests, replies and values as bytes, always little-endian. No length on the wire is trusted: memory grows only with
 * the bytes that have come. Each reader and writer belongs to one thread; nothing here knows of sockets or sessions.
 */
@NullMarked
package io.minke.ddb.wire;

import org.jspecify.annotations.NullMarked;
