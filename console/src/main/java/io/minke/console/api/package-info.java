/** The HTTP API. It has no rights of its own: each call to the cluster is made as the request's user. */
@NullMarked
package io.minke.console.api;

import org.jspecify.annotations.NullMarked;
