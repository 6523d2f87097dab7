/**
 * State machines replicated by Raft. This is the only package that sees Apache Ratis, and no public signature has a
 * Ratis type. An acknowledged entry is on the disks of a majority, and every member applies the same entries in the
 * same order. Nothing here retries or deduplicates a proposal: a caller that resends puts a sequence number in its
 * entries. A member that lost its disk has also lost its votes, so only one may be wiped at a time.
 *
 * <p>Public methods may be called from any thread. A machine gets one call at a time, except to prepare and to answer. Each group completes its futures
 * on one thread of its own, so what is chained to them must not block.
 */
@NullMarked
package io.minke.raft;

import org.jspecify.annotations.NullMarked;
