package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.utility.MountableFile;

/** Runs the capital flow on the image of deploy/Dockerfile. It needs Docker, and fails without. */
class ImageIT {
    @Test
    @Timeout(600)
    void theImageRunsTheCapitalFlowWithoutBeingRoot() throws Exception {
        try (GenericContainer<?> server = new GenericContainer<>(Image.ofCheckout())) {
            server.withCommand("standalone", "--data-dir", "/data", "--advertise", "127.0.0.1")
                    .withEnv(Image.SECRETS)
                    .withExposedPorts(7601)
                    .withCopyFileToContainer(MountableFile.forHostPath(CapitalFlow.EXAMPLE, 0444), "/flow.dos")
                    .waitingFor(Wait.forHttp("/readyz").withStartupTimeout(Duration.ofMinutes(2)))
                    .start();
            assertThat(server.execInContainer("ready").getExitCode()).isZero();
            assertThat(server.execInContainer("id", "-u").getStdout()).isEqualTo("10001\n");

            ExecResult flow = server.execInContainer("minke", "run", "--server", "127.0.0.1:7600", "/flow.dos");
            assertThat(new Run(flow.getExitCode(), flow.getStdout(), flow.getStderr()).cleanLines())
                    .isEqualTo(Run.of(Run.ROOT, "run", CapitalFlow.EXAMPLE.toString())
                            .cleanLines());
        }
    }
}
