package io.minke.cli.server;

import io.minke.computenode.sessions.SessionService;
import io.minke.controller.ControllerNode;
import io.minke.datanode.CheckpointFigures;
import io.minke.datanode.DataNode;
import io.minke.datanode.GroupFigures;
import io.minke.datanode.TableFigures;
import io.minke.node.server.Readings;
import io.minke.worker.TaskFigures;
import java.util.List;

/** The metrics of the roles. docs/cluster.md lists them. */
final class Figures {
    private Figures() {}

    static void ofTasks(List<TaskFigures> tasks, Readings readings) {
        for (TaskFigures task : tasks) {
            String[] labels = {"graph", task.graph(), "task", Integer.toString(task.task())};
            readings.counter("minke.task.rows", "Rows that the task has taken", (double) task.inputRows(), labels);
            readings.gauge("minke.task.lag.rows", "Input rows that it is behind", (double) task.lagRows(), labels);
            readings.timer(
                    "minke.task.latency",
                    "Time that it spends on a fragment",
                    task.fragments(),
                    task.busyNanos(),
                    labels);
            readings.counter(
                    "minke.task.blocked.seconds",
                    "Time that it waits for room downstream",
                    task.blockedNanos() / 1e9,
                    labels);
            readings.gauge("minke.task.state.bytes", "Size of its engines' state", (double) task.stateBytes(), labels);
            readings.counter(
                    "minke.task.late.rows", "Rows too late for their window", (double) task.lateRows(), labels);
        }
    }

    static void ofData(DataNode node, Readings readings) {
        for (GroupFigures group : node.groups()) {
            String id = Integer.toString(group.group());
            readings.gauge(
                    "minke.group.open",
                    "0 if a fault keeps this node out of a Raft group that it belongs to",
                    group.open() ? 1 : 0,
                    "group",
                    id);
            readings.gauge(
                    "minke.group.leading",
                    "1 if this node serves the Raft group",
                    group.leading() ? 1 : 0,
                    "group",
                    id);
        }
        ofTasks(node.tasks(), readings);
        for (TableFigures table : node.tables()) {
            String[] labels = {"table", table.table()};
            readings.gauge("minke.table.rows", "Rows that the table retains", (double) table.rows(), labels);
            readings.gauge("minke.table.bytes", "Size of those rows", (double) table.bytes(), labels);
            readings.counter("minke.table.appended.rows", "Rows ever appended", (double) table.endOffset(), labels);
        }
        for (CheckpointFigures region : node.checkpoints()) {
            String[] labels = {"graph", region.graph(), "region", Integer.toString(region.region())};
            readings.counter("minke.checkpoints", "Checkpoints completed", (double) region.completed(), labels);
            readings.counter("minke.checkpoint.failures", "Checkpoints that failed", (double) region.failed(), labels);
            readings.gauge(
                    "minke.checkpoint.steps", "Input steps that the newest covers", (double) region.steps(), labels);
            readings.gauge("minke.checkpoint.bytes", "Size of the newest", (double) region.bytes(), labels);
        }
    }

    /** Only the leader has any, so that a graph has one series. */
    static void ofGraphs(ControllerNode controller, Readings readings) {
        controller
                .graphStatuses()
                .forEach((graph, status) -> readings.gauge(
                        "minke.graph.status",
                        "1 for the status that the graph has",
                        1,
                        "graph",
                        graph,
                        "status",
                        status));
    }

    static void ofSessions(SessionService sessions, Readings readings) {
        readings.gauge("minke.sessions", "Remote sessions that are open", sessions.sessionCount());
    }
}
