/** The web console: its port, its pages, and who may reach them. */
@NullMarked
package io.minke.console;

import org.jspecify.annotations.NullMarked;
