package io.minke.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.cli.Training;
import io.minke.integration.MinkeProcess;
import io.minke.integration.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An AppCDS archive of the libraries, as bin/minke has. Without it, restarting nodes would take most of a soak. */
final class ClassArchive {
    /** The JVM archives only from jars, and only if they start the class path. */
    private static final Map<Boolean, String> PATHS = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .collect(
                    Collectors.partitioningBy(entry -> entry.endsWith(".jar"), Collectors.joining(File.pathSeparator)));

    static final String CLASS_PATH = PATHS.get(true) + File.pathSeparator + PATHS.get(false);

    private static final Path FILE = Path.of("target", "faults", "classes.jsa").toAbsolutePath();
    static final String FLAG = "-XX:SharedArchiveFile=" + FILE;

    private static boolean made;

    private ClassArchive() {}

    static synchronized void make(Path scratch) throws IOException {
        if (!made) {
            Path training = Files.createDirectory(scratch.resolve("training"));
            Files.deleteIfExists(FILE);
            java(
                    training,
                    "-XX:DumpLoadedClassList=classes",
                    "-cp",
                    CLASS_PATH,
                    Training.class.getName(),
                    "server",
                    Run.ROOT.resolve("bin/training.dos").toString());
            java(training, "-Xshare:dump", "-XX:SharedClassListFile=classes", FLAG, "-cp", PATHS.get(true));
            made = true;
        }
    }

    private static void java(Path directory, String... arguments) throws IOException {
        Path log = FILE.resolveSibling("classes.log");
        Process process = MinkeProcess.java(directory, List.of(arguments))
                .redirectOutput(log.toFile())
                .start();
        assertThat(process.onExit().join().exitValue())
                .as("the exit status of Java; see %s", log)
                .isZero();
    }
}
