package io.minke.integration.faults;

import io.minke.integration.CapitalFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Random faults, for integration-tests/soak. Its name keeps it out of every other run. */
class Soak {
    /** Each wait inside has a limit of its own. */
    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void randomFaultsChangeNoRow(@TempDir Path folder) throws IOException {
        long seed = Long.parseLong(System.getProperty("soak.seed"));
        String script = System.getProperty("soak.script");
        Ordeal.run(
                folder,
                "soak",
                seed,
                Fault.random(Integer.parseInt(System.getProperty("soak.faults")), seed),
                script.isEmpty() ? CapitalFlow.submit() : Files.readString(Path.of(script)));
    }
}
