package io.minke.integration.simulation;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.minke.client.Connector;
import io.minke.language.interpreter.Listener;
import java.util.List;

/** Like {@code NetworkConnector}, it moves on to the next controller after a call that ends as UNAVAILABLE. */
final class SimulatedConnector implements Connector {
    private final Network network;
    private final SimulatedProcess process;
    private final List<Host> controllers;
    private int current;

    SimulatedConnector(Network network, SimulatedProcess process, List<Host> controllers) {
        this.network = network;
        this.process = process;
        this.controllers = controllers;
        this.current = network.world.dice().between(0, controllers.size() - 1);
    }

    @Override
    public Channel node(String node) {
        return network.channel(process, network.hostAt(node + ":").address());
    }

    @Override
    public Channel controller() {
        return new Channel() {
            @Override
            public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
                return movingOn(current, node(controllers.get(current).name).newCall(method, options));
            }

            @Override
            public String authority() {
                return controllers.get(0).address();
            }
        };
    }

    private <Q, R> ClientCall<Q, R> movingOn(int tried, ClientCall<Q, R> call) {
        return new SimpleForwardingClientCall<>(call) {
            @Override
            public void start(Listener<R> listener, Metadata headers) {
                Listener<R> watching = new SimpleForwardingClientCallListener<>(listener) {
                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        if (status.getCode() == Status.Code.UNAVAILABLE && current == tried) {
                            current = (tried + 1) % controllers.size();
                        }
                        super.onClose(status, trailers);
                    }
                };
                super.start(watching, headers);
            }
        };
    }
}
