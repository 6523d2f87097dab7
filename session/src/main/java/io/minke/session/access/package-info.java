/** A session's user, and the built-ins for users, groups and grants. The cluster decides; nothing here refuses on its behalf. */
@NullMarked
package io.minke.session.access;

import org.jspecify.annotations.NullMarked;
