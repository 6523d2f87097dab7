package io.minke.cli.admin;

import java.util.List;
import picocli.CommandLine.Option;

/** The option {@code --format} of a listing, as a picocli mixin. */
final class FormatOption {
    enum Kind {
        TEXT,
        JSON
    }

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    Kind kind = Kind.TEXT;

    String of(List<Facts> items) {
        return kind == Kind.JSON ? Facts.toJson(items) : Facts.toTable(items);
    }

    String of(Facts item) {
        return kind == Kind.JSON ? Facts.toJson(item) : item.toText();
    }
}
