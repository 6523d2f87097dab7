/**
 * The line editor of {@code minke shell}. Only that command loads JLine. A statement runs on a thread of its own while
 * the editor's waits, so the two never use the interpreter at once.
 */
@NullMarked
package io.minke.cli.shell;

import org.jspecify.annotations.NullMarked;
