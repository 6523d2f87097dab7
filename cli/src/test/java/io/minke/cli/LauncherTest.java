package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code bin/minke} in a small checkout, with scripts in place of Maven and Java. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path source;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        source = write(checkout.resolve("cli/src/main/A.java"), "");
        write(checkout.resolve("pom.xml"), "");
        write(checkout.resolve("cli/pom.xml"), "");
        write(checkout.resolve("bin/minke"), Files.readString(Path.of("../bin/minke")));
        write(folder.resolve("jdk/bin/mvn"), """
                #!/bin/sh
                cat >/dev/null
                echo build >>builds
                if [ -e broken ]; then echo "A.java: it does not compile"; exit 1; fi
                echo chatter
                mkdir -p cli/target
                touch cli/target/minke-cli-1.jar cli/target/library.jar
                printf %s "$PWD/cli/target/library.jar" >cli/target/classpath
                """);
        write(folder.resolve("jdk/bin/java"), """
                #!/bin/sh
                printf '%s\\n' "$@"
                case "$*" in *-Xshare:dump*) touch draft ;; esac
                cat
                """);
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/bin/minke"));
    }

    @Test
    void itPassesOnArgumentsOptionsAndInputThroughALink() throws Exception {
        Outcome outcome = finish(start());
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out())
                .contains("-Xmx1g\n-Dx=*\n", "/library.jar\n")
                .endsWith("io.minke.cli.Minke\nrun\n-e\n1 * 1\ninput")
                .doesNotContain("chatter");
        assertThat(outcome.err()).as("progress is only for a terminal").isEmpty();
    }

    @Test
    void itBuildsOnceUntilASourceChanges() throws Exception {
        Process first = start();
        Process second = start();
        assertThat(finish(first).out()).isEqualTo(finish(second).out());
        assertThat(finish(start()).err()).isEmpty();
        assertThat(checkout.resolve("builds")).hasContent("build");

        Files.setLastModifiedTime(source, FileTime.from(Instant.parse("2200-01-01T00:00:00Z")));
        assertThat(finish(start()).status()).isZero();
        assertThat(checkout.resolve("builds")).hasContent("build\nbuild");
    }

    @Test
    void aFailedBuildIsShownAndTriedAgain() throws Exception {
        Path broken = write(checkout.resolve("broken"), "");
        Outcome outcome = finish(start());
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("it does not compile", "the build failed");

        Files.delete(broken);
        assertThat(finish(start()).status()).isZero();
    }

    @Test
    void theLockOfABuildThatDiedIsTakenOver() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Path builds = Files.createDirectories(checkout.resolve("target/launcher"));
        Files.createSymbolicLink(builds.resolve("lock"), Path.of(Long.toString(dead.pid())));
        assertThat(finish(start()).status()).isZero();
    }

    @Test
    void anInstalledCopyPreparesOnceAndInSilence() throws Exception {
        Files.delete(checkout.resolve("pom.xml"));
        Path library = write(checkout.resolve("lib/library.jar"), "").toRealPath();
        Path own = write(checkout.resolve("lib/minke-cli.jar"), "").toRealPath();

        Outcome first = finish(start());
        Files.delete(checkout.resolve("cache/server.jsa"));

        assertThat(first.out())
                .contains("/cache/script.jsa\n", "-cp\n" + own + ":" + library + "\n")
                .endsWith("input");
        assertThat(finish(start())).isEqualTo(first).isEqualTo(Outcome.printed(first.out()));
        assertThat(checkout.resolve("cache/server.jsa")).doesNotExist();
        assertThat(checkout.resolve("builds")).doesNotExist();
    }

    private Process start() throws IOException {
        ProcessBuilder command = new ProcessBuilder("./link", "run", "-e", "1 * 1")
                .directory(folder.toFile())
                .redirectInput(write(folder.resolve("input-" + UUID.randomUUID()), "input")
                        .toFile());
        command.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        command.environment().put("PATH", folder.resolve("jdk/bin") + ":" + System.getenv("PATH"));
        command.environment().put("MINKE_JAVA_OPTIONS", "-Xmx1g -Dx=*");
        return command.start();
    }

    private static Outcome finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), out, err);
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
