package io.minke.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ReliefTest {
    @Test
    void workGoesOnWhileEveryThreadIsStuck() {
        CompletableFuture<Void> freed = new CompletableFuture<>();
        try (SystemPlatform platform = SystemPlatform.withTimer()) {
            for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
                platform.tasks().execute(freed::join);
            }
            assertThat(CompletableFuture.supplyAsync(() -> "done", platform.tasks()))
                    .succeedsWithin(Duration.ofSeconds(30));
        } finally {
            freed.complete(null);
        }
    }
}
