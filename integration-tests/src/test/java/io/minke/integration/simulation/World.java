package io.minke.integration.simulation;

/** What every part of one run shares. */
record World(Dice dice, Scheduler scheduler, Trace trace) {
    static World of(long seed) {
        Dice dice = new Dice(seed);
        Scheduler scheduler = new Scheduler(dice);
        return new World(dice, scheduler, new Trace(scheduler));
    }

    long nowMillis() {
        return scheduler.nowMillis();
    }
}
