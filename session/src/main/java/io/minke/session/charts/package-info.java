/** Charts as values. The console and the command line draw them. */
@NullMarked
package io.minke.session.charts;

import org.jspecify.annotations.NullMarked;
