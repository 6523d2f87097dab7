package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

class HelpTest {
    private static Outcome ask(CommandSpec command, String option) {
        return Outcome.of(
                Path.of(""),
                Stream.of((command.qualifiedName() + " " + option).split(" "))
                        .skip(1)
                        .toArray(String[]::new));
    }

    @Test
    void everyCommandExplainsItselfAndEachOfItsArguments() {
        assertThat(Commands.all()).hasSizeGreaterThan(50).allSatisfy(command -> {
            Outcome help = ask(command, "--help");

            assertThat(help).isEqualTo(Outcome.printed(help.out()));
            assertThat(help.out()).contains("Usage: " + command.qualifiedName()).doesNotContain("${", "%n", ": null");
            // A placeholder in angle brackets is picocli's default, the name of a Java field.
            assertThat(help.out()).doesNotContainPattern("[= \\[]<[a-z]\\w*>");
            // A command without a description would inherit that of minke.
            assertThat(
                            command.parent() == null
                                    ? List.of()
                                    : List.of(command.parent().usageMessage().description()))
                    .doesNotContain(command.usageMessage().description());
            assertThat(command.args())
                    .extracting(ArgSpec::description)
                    .allSatisfy(text -> assertThat(text).isNotEmpty());
        });
    }

    @Test
    void theVersionIsThatOfTheBuild() throws IOException {
        String version = Pattern.compile("<version>(.+)</version>")
                .matcher(Files.readString(Path.of("../pom.xml")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);

        assertThat(Outcome.of(Path.of(""), "--version")).isEqualTo(Outcome.printed("minke " + version + "\n"));
    }
}
