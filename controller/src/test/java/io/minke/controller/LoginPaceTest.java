package io.minke.controller;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.StatusRuntimeException;
import org.junit.jupiter.api.Test;

class LoginPaceTest {
    private final LoginPace pace = new LoginPace();

    private String answer(String user, String host, long nowMillis, boolean right) {
        try {
            pace.attempt(user, host, nowMillis, () -> right);
            return "in";
        } catch (StatusRuntimeException refusal) {
            return refusal.getStatus().getDescription();
        }
    }

    @Test
    void eachFailureAfterTheSecondDoublesTheWaitUpToAMinute() {
        answer("ann", "a", 0, false);
        answer("ann", "a", 0, false);
        long now = 0;
        for (int seconds : new int[] {1, 2, 4, 8, 16, 32, 60, 60}) {
            assertThat(answer("ann", "a", now, false)).endsWith("is wrong");
            assertThat(answer("ANN", "a", now, true)).endsWith("try again in " + seconds + " s");
            now += 1000L * seconds;
        }
        assertThat(answer("ann", "b", now - 1, true)).isEqualTo("in");
        assertThat(answer("bob", "a", now - 1, true)).isEqualTo("in");
        assertThat(answer("ann", "a", now, true)).isEqualTo("in");
        assertThat(answer("ann", "a", now, false)).endsWith("is wrong");
        assertThat(answer("ann", "a", now, true)).isEqualTo("in");
    }
}
