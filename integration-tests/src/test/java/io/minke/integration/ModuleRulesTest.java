package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Maven keeps code to what its module declares; this keeps the declarations to the design. */
class ModuleRulesTest {
    /** A module may use these, and whatever they may use. */
    private static final Map<String, List<String>> ALLOWED = Map.ofEntries(
            Map.entry("proto", List.of()),
            Map.entry("columnar", List.of()),
            Map.entry("functions", List.of("columnar")),
            Map.entry("language", List.of("functions")),
            Map.entry("engines", List.of("language")),
            Map.entry("graph-planner", List.of("engines", "proto")),
            Map.entry("formats", List.of("columnar")),
            Map.entry("table-log", List.of("columnar")),
            Map.entry("raft", List.of()),
            Map.entry("client", List.of("proto", "columnar")),
            Map.entry("node", List.of("proto")),
            Map.entry("worker", List.of("engines", "client")),
            Map.entry("session", List.of("graph-planner", "client", "table-log", "formats")),
            Map.entry("controller", List.of("graph-planner", "raft", "node")),
            Map.entry("datanode", List.of("worker", "table-log", "raft", "formats", "node")),
            Map.entry("computenode", List.of("worker", "session", "node")),
            Map.entry("ddb-protocol", List.of("session", "node")),
            Map.entry("console", List.of("client", "node")),
            Map.entry("cli", List.of("console", "controller", "datanode", "computenode", "ddb-protocol")),
            Map.entry("deploy", List.of("cli")),
            Map.entry("integration-tests", List.of("deploy")),
            Map.entry("benchmarks", List.of("cli")));

    private static List<String> matches(String pattern, Path file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static Set<String> reachable(String module) {
        Set<String> found = new TreeSet<>(Set.of(module));
        ALLOWED.get(module).forEach(used -> found.addAll(reachable(used)));
        return found;
    }

    private static List<String> modules() throws IOException {
        return matches("<module>(.+?)</module>", Run.ROOT.resolve("pom.xml"));
    }

    private static List<String> imports(String module) throws IOException {
        return found(module, "import (?:static )?(.+);");
    }

    private static List<String> found(String module, String pattern) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Run.ROOT.resolve(module).resolve("src/main"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                found.addAll(matches(pattern, file));
            }
        }
        return found;
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleDependsOnlyOnWhatItsRowAllows(String module) throws IOException {
        assertThat(ALLOWED).containsKey(module);
        assertThat(matches(
                        "<artifactId>minke-(.+?)</artifactId>",
                        Run.ROOT.resolve(module).resolve("pom.xml")))
                .isNotEmpty()
                .isSubsetOf(reachable(module));
    }

    /** NullAway checks only the packages that are marked. */
    @ParameterizedTest
    @MethodSource("modulesWithJava")
    void everyPackageDescribesItselfAndIsNullMarked(String module) throws IOException {
        try (Stream<Path> files = Files.walk(Run.ROOT.resolve(module).resolve("src/main/java"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".java"))
                            .map(Path::getParent)
                            .distinct())
                    .allSatisfy(folder -> assertThat(folder.resolve("package-info.java"))
                            .content()
                            .contains("/**", "@NullMarked"));
        }
    }

    private static Stream<String> modulesWithJava() throws IOException {
        return modules().stream()
                .filter(module -> Files.exists(Run.ROOT.resolve(module).resolve("src/main/java")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"engines", "graph-planner"})
    void pureModulesKnowNoThreadsClockFilesOrNetwork(String module) throws IOException {
        assertThat(imports(module))
                .isNotEmpty()
                .noneMatch(name -> name.matches("(java\\.(util\\.concurrent|time|nio\\.file|net)|io\\.grpc)\\..*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"columnar", "functions", "language", "engines", "formats", "session", "worker"})
    void whatScriptsCanCallStartsNoProcessAndOpensNoSocket(String module) throws IOException {
        assertThat(
                        found(
                                module,
                                "(ProcessBuilder|Runtime\\(\\)\\.exec|getenv|Socket|java\\.net\\.(?!Inet|UnknownHost)|ManagedChannelBuilder|NetworkConnector)"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"controller", "datanode", "cli"})
    void onlyTheRaftModuleSeesRatis(String module) throws IOException {
        assertThat(imports(module)).isNotEmpty().noneMatch(name -> name.startsWith("org.apache.ratis"));
    }
}
