/** What the console pushes over WebSockets: tails, repeated queries, and the output of scripts. */
@NullMarked
package io.minke.console.live;

import org.jspecify.annotations.NullMarked;
