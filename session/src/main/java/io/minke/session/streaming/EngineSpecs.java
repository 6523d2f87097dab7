package io.minke.session.streaming;

import io.minke.columnar.Schema;
import io.minke.engines.Engine;
import io.minke.engines.EngineKind;
import io.minke.language.portable.PortableCode;
import io.minke.language.value.Value;
import io.minke.proto.EngineArgument;
import io.minke.proto.EngineSpec;
import java.util.LinkedHashMap;
import java.util.Map;

/** An engine's arguments as a graph holds them: script text, by parameter name. */
public final class EngineSpecs {
    private EngineSpecs() {}

    public static EngineSpec.Builder of(String kind, Map<String, Value> arguments) {
        return ofScripts(kind, scriptsOf(arguments));
    }

    static EngineSpec.Builder ofScripts(String kind, Map<String, String> scripts) {
        EngineSpec.Builder engine = EngineSpec.newBuilder().setKind(kind);
        scripts.forEach((name, script) ->
                engine.addArguments(EngineArgument.newBuilder().setName(name).setScript(script)));
        return engine;
    }

    static Map<String, String> scriptsOf(Map<String, Value> arguments) {
        Map<String, String> scripts = new LinkedHashMap<>();
        arguments.forEach((name, value) -> scripts.put(name, PortableCode.write(value)));
        return scripts;
    }

    static Map<String, Value> argumentsOf(EngineSpec engine) {
        Map<String, Value> arguments = new LinkedHashMap<>();
        engine.getArgumentsList()
                .forEach(argument -> arguments.put(argument.getName(), PortableCode.read(argument.getScript())));
        return arguments;
    }

    /** A fresh engine, for questions about it. */
    public static Engine compile(EngineSpec engine, Schema input) {
        return EngineKind.named(engine.getKind()).create(argumentsOf(engine), input, PortableCode.sandbox());
    }
}
