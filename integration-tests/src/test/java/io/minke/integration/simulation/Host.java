package io.minke.integration.simulation;

/** A machine, which runs one process at a time. Its name is also that of its node, and its host name. */
final class Host {
    final String name;
    private final World world;
    private SimulatedProcess process;
    private int starts;
    private boolean powered = true;

    Host(World world, String name) {
        this.world = world;
        this.name = name;
    }

    String address() {
        return name + ":8848";
    }

    String raftAddress() {
        return name + ":8850";
    }

    /** The latest one, which may have died. */
    SimulatedProcess process() {
        return process;
    }

    boolean isUp() {
        return process != null && process.isAlive();
    }

    /** Without power it does not even refuse connections. */
    boolean isPowered() {
        return powered;
    }

    SimulatedProcess start() {
        powered = true;
        process = new SimulatedProcess(world, this, ++starts);
        return process;
    }

    void kill() {
        process.die();
    }

    void cutPower() {
        powered = false;
        process.die();
    }

    @Override
    public String toString() {
        return name;
    }
}
