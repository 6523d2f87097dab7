package io.minke.tablelog;

/**
 * Where a fragment belongs among those of its producer.
 *
 * @param producer empty for a whole step that is added however often it is sent
 * @param begins whether a producer that has written nothing may begin at this step
 * @param epoch the deployment of a graph that sends it, or the number of a client's stream; 0 if it has none
 */
public record FragmentLabel(String producer, long step, int fragment, boolean last, boolean begins, long epoch) {
    public static final FragmentLabel NO_PRODUCER = new FragmentLabel("", 0, 0, true, false);

    public FragmentLabel(String producer, long step, int fragment, boolean last, boolean begins) {
        this(producer, step, fragment, last, begins, 0);
    }
}
