/**
 * A directory of append-only files as the state of a Raft group. Only the leader changes it, in a session that ends
 * with its lead; every member has the same bytes. A snapshot only lists the files, so a member that is behind fetches
 * just what it lacks. No byte is taken from another member unless it matches a checksum made from the log.
 */
@NullMarked
package io.minke.raft.files;

import org.jspecify.annotations.NullMarked;
