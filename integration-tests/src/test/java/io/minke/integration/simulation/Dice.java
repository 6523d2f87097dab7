package io.minke.integration.simulation;

import java.util.List;
import java.util.SplittableRandom;

/** Every choice of one run comes from here, so that its seed repeats it. */
final class Dice {
    private final SplittableRandom random;
    private double roughness;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Scales the chance of each {@link #mishap}. At 0, as a run starts, there are none. */
    void setRoughness(double factor) {
        roughness = factor;
    }

    /** Whether one of the small things that may go wrong at any time does so now. */
    boolean mishap(double probability) {
        return roughness > 0 && chance(probability * roughness);
    }

    /** The milliseconds for which a thread or a packet is held up: mostly none, and after a mishap up to seconds. */
    int hiccup() {
        if (mishap(0.004)) {
            return between(5, chance(0.15) ? 6_000 : 300);
        }
        return chance(0.1) ? between(1, 3) : 0;
    }
}
