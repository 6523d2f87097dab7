package io.minke.session;

import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.language.value.Arguments;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.Value;
import io.minke.proto.CheckpointConfig;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The dictionary of a graph's checkpoint settings. The controller checks their ranges. */
final class CheckpointSettings {
    private static final String ENABLE = "enable";
    private static final String MODE = "checkpointMod";
    private static final String EXACTLY_ONCE = "exactly_once";

    private record Amount(
            String key, ToLongFunction<CheckpointConfig> getter, ObjLongConsumer<CheckpointConfig.Builder> setter) {}

    private static final List<Amount> AMOUNTS = List.of(
            new Amount("interval", CheckpointConfig::getIntervalMillis, CheckpointConfig.Builder::setIntervalMillis),
            new Amount("timeout", CheckpointConfig::getTimeoutMillis, CheckpointConfig.Builder::setTimeoutMillis),
            new Amount(
                    "alignedTimeout",
                    CheckpointConfig::getAlignedTimeoutMillis,
                    CheckpointConfig.Builder::setAlignedTimeoutMillis),
            new Amount(
                    "minIntervalBetweenCkpt",
                    CheckpointConfig::getMinIntervalMillis,
                    CheckpointConfig.Builder::setMinIntervalMillis),
            new Amount(
                    "consecutiveFailures",
                    CheckpointConfig::getConsecutiveFailures,
                    CheckpointConfig.Builder::setConsecutiveFailures),
            new Amount(
                    "maxConcurrentCheckpoints",
                    CheckpointConfig::getMaxConcurrent,
                    CheckpointConfig.Builder::setMaxConcurrent),
            new Amount(
                    "maxRetainedCheckpoints",
                    CheckpointConfig::getMaxRetained,
                    CheckpointConfig.Builder::setMaxRetained));

    private CheckpointSettings() {}

    /** Only the settings that the argument has are present. */
    static CheckpointConfig read(Arguments arguments, String parameter) {
        CheckpointConfig.Builder config = CheckpointConfig.newBuilder();
        arguments
                .as(parameter, DictionaryValue.class, "a dictionary")
                .entries()
                .forEach((key, value) -> apply(
                        key.asText(), value instanceof ScalarValue single ? single.scalar() : Scalar.NULL, config));
        return config.build();
    }

    private static void apply(String key, Scalar value, CheckpointConfig.Builder config) {
        boolean whole = value.type().isNumeric() && !value.isNull() && value.asDouble() == Math.rint(value.asDouble());
        if (key.equals(ENABLE)) {
            require(whole && (value.asDouble() == 0 || value.asDouble() == 1), key, "true or false");
            config.setEnable(value.asDouble() == 1);
        } else if (key.equals(MODE)) {
            // So that what getOrcaCheckpointConfig returns can be changed and set.
            require(value.type().isText() && value.asText().equals(EXACTLY_ONCE), key, EXACTLY_ONCE);
        } else {
            Amount amount = AMOUNTS.stream()
                    .filter(known -> known.key.equals(key))
                    .findFirst()
                    .orElseThrow(() -> new DataException("there is no checkpoint setting '" + key
                            + "'; the settings are "
                            + AMOUNTS.stream().map(Amount::key).collect(Collectors.joining(", ", ENABLE + ", ", ""))));
            require(whole, key, "a whole number");
            amount.setter.accept(config, (long) value.asDouble());
        }
    }

    private static void require(boolean holds, String key, String takes) {
        if (!holds) {
            throw new DataException("the checkpoint setting " + key + " must be " + takes);
        }
    }

    static DictionaryValue toDictionary(CheckpointConfig config) {
        DictionaryValue settings = new DictionaryValue(DataType.STRING, null);
        settings.put(Value.of(ENABLE).scalar(), Value.of(config.getEnable()));
        settings.put(Value.of(MODE).scalar(), Value.of(EXACTLY_ONCE));
        AMOUNTS.forEach(
                amount -> settings.put(Value.of(amount.key).scalar(), Value.of(amount.getter.applyAsLong(config))));
        return settings;
    }
}
