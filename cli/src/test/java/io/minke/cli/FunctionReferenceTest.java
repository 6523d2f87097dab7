package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.cli.output.Format;
import io.minke.cli.output.Printer;
import io.minke.ddb.NodeFunctions;
import io.minke.functions.ColumnFunction;
import io.minke.functions.Functions;
import io.minke.functions.Signature;
import io.minke.language.builtins.Builtins;
import io.minke.language.value.Builtin;
import io.minke.session.ClusterSession;
import io.minke.session.access.UserFunctions;
import io.minke.session.files.FileFunctions;
import io.minke.session.files.TextImport;
import io.minke.session.history.DatabaseFunctions;
import io.minke.session.streaming.Streaming;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Makes {@code docs/functions.md} from the signatures of the built-ins, and fails if the page is stale. */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../docs/functions.md");
    private static final String REGENERATE = "mvn -q -Dquick -pl cli -am test -Dtest=FunctionReferenceTest"
            + " -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";

    record Section(String title, String introduction, List<Signature> signatures) {}

    /** The methods of a host object are a section like any other. */
    static List<Section> sections() {
        return List.of(
                new Section(
                        "Elementwise functions",
                        "A row's result depends on that row alone. Operators are here under their names: `+` is `add`.",
                        ofKind(ColumnFunction.Kind.ELEMENTWISE)),
                new Section(
                        "Stateful functions",
                        "A row's result depends on earlier rows too: those of its key in an engine, and of its group"
                                + " under `context by`.",
                        ofKind(ColumnFunction.Kind.STATEFUL)),
                new Section(
                        "Aggregates",
                        "One result for a vector, a group or a window.",
                        ofKind(ColumnFunction.Kind.AGGREGATE)),
                new Section(
                        "Vectors, tables, dictionaries and functions",
                        "These work on whole values.",
                        signatures(Builtins.structural())),
                new Section(
                        "Files",
                        "[Files](files.md) has the details.",
                        signatures(Stream.concat(
                                        FileFunctions.in(Path.of("")).stream(),
                                        Stream.of(TextImport.builtin(
                                                Path::of, new DatabaseFunctions(() -> null, () -> {}, warning -> {}))))
                                .toList())),
                new Section(
                        "Catalogs, graphs and their tables",
                        "[Graphs](graphs.md) has the details.",
                        signatures(new ClusterSession(new Streaming(null), () -> null, warning -> {}).builtins())),
                new Section(
                        "Stream tables, subscriptions and classic engines",
                        "[Streams](streams.md) has the details.",
                        signatures(new Streaming(null).builtins())),
                new Section(
                        "Users and grants",
                        "[Security](security.md) has the details.",
                        signatures(new UserFunctions(() -> null, null).builtins())),
                new Section(
                        "For DolphinDB's clients",
                        "Only scripts that come through [those clients](dolphindb-clients.md) have these.",
                        NodeFunctions.signatures()),
                new Section(
                        "Methods of a StreamGraph",
                        "`createStreamGraph` returns one. Each source returns a DStream.",
                        ClusterSession.methods().get("StreamGraph")),
                new Section(
                        "Methods of a DStream",
                        "Each returns the DStream of its output, so calls chain.",
                        ClusterSession.methods().get("DStream")));
    }

    @Test
    void thePageIsUpToDate() throws IOException {
        String page = page();
        if (System.getProperty("regenerate") != null) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .withFailMessage("docs/functions.md is stale. Regenerate it with:%n  %s", REGENERATE)
                .isEqualTo(page);
    }

    @Test
    void everyBuiltinThatAScriptCanCallIsInASection() {
        List<String> listed = sections().stream()
                .flatMap(section -> section.signatures().stream())
                .map(Signature::name)
                .toList();
        try (ScriptHost host = new ScriptHost(
                Path.of(""),
                new ModuleDirectory(),
                Map.of(),
                new Printer(Format.TEXT, OutputStream.nullOutputStream()),
                warning -> {})) {
            assertThat(listed)
                    .containsAll(Stream.concat(Builtins.all().stream(), host.builtins().stream())
                            .map(Builtin::name)
                            .toList());
        }
    }

    private static String page() {
        StringBuilder page = new StringBuilder("""
                # Functions

                <!-- Generated from the built-ins' signatures by: %s -->

                Every built-in that a script can call. Arguments go by position or by name. Brackets mark one that may be
                left out, with its default. A parameter listed as refused is DolphinDB's: giving it is an error.
                """.formatted(REGENERATE));
        for (Section section : sections()) {
            page.append("\n## %s\n\n%s\n\n| function | what it does |\n| --- | --- |\n"
                    .formatted(section.title(), section.introduction()));
            section.signatures().stream()
                    .sorted(Comparator.comparing(Signature::name, String.CASE_INSENSITIVE_ORDER))
                    .forEach(signature -> page.append(row(signature)));
        }
        return page.toString();
    }

    private static String row(Signature signature) {
        String refused = signature.parameters().stream()
                .filter(parameter -> !parameter.supported())
                .map(parameter -> "`" + parameter.name() + "`")
                .collect(Collectors.joining(", "));
        String text = signature.summary() + (refused.isEmpty() ? "" : " Refused: " + refused + ".");
        return "| `" + signature + "` | " + text.replace("|", "\\|") + " |\n";
    }

    private static List<Signature> ofKind(ColumnFunction.Kind kind) {
        return Functions.all().stream()
                .filter(function -> function.kind() == kind)
                .map(ColumnFunction::signature)
                .toList();
    }

    private static List<Signature> signatures(List<Builtin> builtins) {
        return builtins.stream().map(Builtin::signature).toList();
    }
}
