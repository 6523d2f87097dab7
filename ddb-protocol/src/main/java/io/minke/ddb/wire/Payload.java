package io.minke.ddb.wire;

/** A value that has been checked, and that nothing changes any more. So writing it cannot fail half-way. */
@FunctionalInterface
public interface Payload {
    void writeTo(Output out);
}
