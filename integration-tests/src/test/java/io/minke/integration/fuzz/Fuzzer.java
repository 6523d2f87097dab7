package io.minke.integration.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Jazzer's way in; {@code integration-tests/fuzz} starts it. */
public final class Fuzzer {
    private static Target target;

    private Fuzzer() {}

    /** Takes the target's name, and the directory of its corpus, to which it adds the samples. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        target = Target.named(arguments[0]);
        List<byte[]> samples = target.samples();
        for (int index = 0; index < samples.size(); index++) {
            Files.write(Path.of(arguments[1], "sample-" + index), samples.get(index));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        var unused = target.takes(input);
    }
}
