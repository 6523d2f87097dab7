/**
 * Who is calling, and whether they may. Every port asks one {@link io.minke.node.access.Gate}, which judges by the
 * policy that the controller last sent, so a call costs no trip to the controller. What has no rule is refused. Any
 * thread may use these classes.
 */
@NullMarked
package io.minke.node.access;

import org.jspecify.annotations.NullMarked;
