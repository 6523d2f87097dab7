package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.cli.Training;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An AppCDS archive of the libraries, as bin/minke has. Without it, starting nodes would take most of a test. */
public final class ClassArchive {
    /** The JVM archives only from jars, and only if they start the class path. */
    private static final Map<Boolean, String> PATHS = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .collect(
                    Collectors.partitioningBy(entry -> entry.endsWith(".jar"), Collectors.joining(File.pathSeparator)));

    private static final String CLASS_PATH = PATHS.get(true) + File.pathSeparator + PATHS.get(false);
    private static List<String> flags;

    private ClassArchive() {}

    /** The class path and the archive, which the first call makes. */
    public static synchronized List<String> flags() {
        if (flags == null) {
            try {
                flags = List.of(make(), "-cp", CLASS_PATH);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        return flags;
    }

    private static String make() throws IOException {
        Path training = Files.createTempDirectory(
                Files.createDirectories(Path.of("target").toAbsolutePath()), "archive");
        Path file = training.resolve("classes.jsa");
        file.toFile().deleteOnExit();
        String flag = "-XX:SharedArchiveFile=" + file;
        java(
                training,
                "-XX:DumpLoadedClassList=classes",
                "-cp",
                CLASS_PATH,
                Training.class.getName(),
                "server",
                Run.ROOT.resolve("bin/training.dos").toString());
        java(training, "-Xshare:dump", "-XX:SharedClassListFile=classes", flag, "-cp", PATHS.get(true));
        return flag;
    }

    private static void java(Path directory, String... arguments) throws IOException {
        Path log = directory.resolve("classes.log");
        Process process = MinkeProcess.java(directory, List.of(arguments))
                .redirectOutput(log.toFile())
                .start();
        assertThat(process.onExit().join().exitValue())
                .as("the exit status of Java; see %s", log)
                .isZero();
    }
}
