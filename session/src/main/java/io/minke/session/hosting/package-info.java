/**
 * What a node offers to a protocol that is served in its own process.
 */
@NullMarked
package io.minke.session.hosting;

import org.jspecify.annotations.NullMarked;
