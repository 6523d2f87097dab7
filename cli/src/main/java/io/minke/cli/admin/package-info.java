/**
 * The commands for catalogs, graphs, tables and users. Results go to standard output, and remarks to standard error.
 * A command runs on the thread that calls it, and none of this is loaded by another command.
 */
@NullMarked
package io.minke.cli.admin;

import org.jspecify.annotations.NullMarked;
