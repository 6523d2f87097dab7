/**
 * The limits that a process's owner can set, and the accounting of scripts against them. Nothing here is done for each row.
 */
@NullMarked
package io.minke.columnar.limits;

import org.jspecify.annotations.NullMarked;
