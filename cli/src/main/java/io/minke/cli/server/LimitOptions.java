package io.minke.cli.server;

import io.minke.cli.embedded.Resources;
import io.minke.columnar.DataException;
import io.minke.columnar.limits.Limit;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Sets the process's limits from a server's options. */
final class LimitOptions {
    private LimitOptions() {}

    /** A mixin with an option for each limit. */
    static CommandSpec options() {
        CommandSpec options = CommandSpec.create();
        for (Limit limit : Limit.values()) {
            options.addOption(OptionSpec.builder(limit.option())
                    .paramLabel(limit.isSize() ? "SIZE" : "N")
                    .description(limit.help())
                    .type(Long.class)
                    .converters(text -> convert(limit, text))
                    .build());
        }
        return options;
    }

    private static long convert(Limit limit, String text) {
        try {
            return limit.parse(text);
        } catch (DataException wrong) {
            throw new TypeConversionException(wrong.getMessage());
        }
    }

    /** A server is shared, so its memory is limited even if nobody says so. The limits last as long as its resources. */
    static void apply(CommandSpec server, Resources resources) {
        for (Limit limit : Limit.values()) {
            long before = limit.value();
            resources.onClose(() -> limit.set(before));
        }
        long third = Runtime.getRuntime().maxMemory() / 3;
        Limit.QUERY_MEMORY.set(third);
        Limit.NODE_STATE.set(third);
        Limit.DDB_MEMORY.set(Runtime.getRuntime().maxMemory() / 4);
        for (Limit limit : Limit.values()) {
            Long given = server.findOption(limit.option()).getValue();
            if (given != null) {
                limit.set(given);
            }
        }
    }
}
