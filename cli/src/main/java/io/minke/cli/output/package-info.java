/**
 * Shows a script's values as text, CSV or JSON. Text may be cut, and then says so; CSV and JSON are complete, and are
 * written as they are made. Threads may share a {@code Printer}.
 */
@NullMarked
package io.minke.cli.output;

import org.jspecify.annotations.NullMarked;
