package io.minke.integration.fuzz;

import io.minke.columnar.Batch;
import io.minke.engines.Engine;
import io.minke.engines.EngineKind;
import io.minke.engines.EngineRunner;
import io.minke.engines.Snapshots;
import io.minke.engines.joins.Join;
import io.minke.engines.joins.JoinTables;
import io.minke.engines.joins.Side;
import io.minke.engines.scripted.ScriptedEngine;
import io.minke.engines.scripted.TaskVariables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An engine's state, behind the checksum of whatever holds it, is refused or restored, in time and memory that its size
 * bounds. The first byte chooses the engine.
 */
final class SnapshotTarget implements Target {
    private static final Batch ROWS = BatchTarget.table(
            "table(symbol(`a`b`a`b) as sym, 09:00:00.000 + 0 3 7 12 as time, 1 2 NULL 4 as qty, `w`x`y`z as note)");
    private static final String WINDOWS = "timeColumn=`time; keyColumn=`sym; ";
    private static final String JOIN = "matchingColumn=`sym; metrics=<[qty, r.note]>";
    private static final List<String> ENGINES = List.of(
            "reactiveStateEngine; keyColumn=`sym`qty; metrics=<[mavg(qty, 3), prev(note), cumsum(qty), tmmax(time, qty, 5), mmed(qty, 2)]>",
            "timeSeriesEngine; " + WINDOWS
                    + "windowSize=10; step=5; metrics=<[sum(qty), med(qty), last(note)]>; fill='ffill'",
            "timeSeriesEngine; " + WINDOWS + "windowSize=10; step=10; updateTime=5; metrics=<size(distinct(note))>",
            "sessionWindowEngine; " + WINDOWS + "sessionGap=5; metrics=<sum(qty)>; forceTriggerTime=50",
            "anomalyDetectionEngine; " + WINDOWS + "windowSize=10; step=10; metrics=<qty > avg(qty)>",
            "crossSectionalEngine; keyColumn=`sym; metrics=<sum(qty)>; triggeringPattern='interval'",
            "ruleEngine; ruleSets=dict([1, NULL], [[<qty > 1>], [<qty > 2>]]); outputColumns=`sym; ruleSetColumn=`qty",
            "asofJoinEngine; timeColumn=`time; delayedTime=100; " + JOIN,
            "equalJoinEngine; timeColumn=`time; " + JOIN,
            "lookupJoinEngine; " + JOIN,
            "snapshotJoinEngine; " + JOIN,
            "windowJoinEngine; timeColumn=`time; window=-5:5; matchingColumn=`sym; metrics=<sum(r.qty)>",
            "udfEngine; func=def(m) { v = orcaObj(`v);v[`a] = (m, set(1 2), 1..4$2:2, 1:2, keyedTable(`note, m), add{1});v[`b] = v[`a] }");

    private static Engine create(int choice) {
        String[] parts = ENGINES.get(choice).split("; ", -1);
        Map<String, String> arguments = new LinkedHashMap<>();
        for (String argument : Arrays.copyOfRange(parts, 1, parts.length)) {
            arguments.put(argument.split("=", 2)[0], argument.split("=", 2)[1]);
        }
        EngineKind kind = EngineKind.named(parts[0]);
        Engine engine = kind.isJoin()
                ? kind.join(arguments, new JoinTables(ROWS.schema(), List.of("l"), ROWS.schema(), List.of("r")))
                : kind.create(arguments, ROWS.schema());
        if (engine instanceof ScriptedEngine scripted) {
            scripted.bind(new ScriptedEngine.Setting(
                    Map.of("v", "dict(STRING, ANY)"), null, false, new TaskVariables(), line -> {}));
        }
        return engine;
    }

    @Override
    public List<byte[]> samples() throws IOException {
        List<byte[]> samples = new ArrayList<>();
        for (int choice = 0; choice < ENGINES.size(); choice++) {
            EngineRunner runner = new EngineRunner(create(choice));
            if (runner.engine() instanceof Join join) {
                runner.step(new EngineRunner(join.entrance(Side.RIGHT, ROWS.schema())).step(ROWS.slice(0, 2), 0), 0);
                runner.step(new EngineRunner(join.entrance(Side.LEFT, ROWS.schema())).step(ROWS, 0), 0);
            } else {
                runner.step(ROWS, 0);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            bytes.write(choice);
            Snapshots.write(runner.engine(), new DataOutputStream(bytes));
            samples.add(bytes.toByteArray());
        }
        return samples;
    }

    @Override
    public boolean takes(byte[] input) throws IOException {
        if (input.length == 0) {
            return false;
        }
        Engine engine = create(Byte.toUnsignedInt(input[0]) % ENGINES.size());
        try {
            Snapshots.read(engine, new DataInputStream(new ByteArrayInputStream(input, 1, input.length - 1)));
        } catch (IOException refusal) {
            return false;
        }
        return true;
    }
}
