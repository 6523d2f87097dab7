package io.minke.cli;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import io.minke.client.api.MinkeClient;
import io.minke.console.Console;
import io.minke.functions.Parameter;
import io.minke.functions.Signature;
import io.minke.node.access.Security;
import io.minke.node.server.Probes;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What this build offers, as docs/compatibility.md defines it. */
final class PublicSurface {
    private static final Pattern OUTER_CLASS = Pattern.compile("java_outer_classname = \"(\\w+)\"");

    private PublicSurface() {}

    static Promises read() throws IOException, ReflectiveOperationException {
        Promises promises = new Promises();
        for (FunctionReferenceTest.Section section : FunctionReferenceTest.sections()) {
            String owner = section.title().replaceFirst("^Methods of a (\\w+)$", "method $1.");
            section.signatures()
                    .forEach(signature ->
                            addFunction(owner.equals(section.title()) ? "function " : owner, signature, promises));
        }
        Commands.all().forEach(command -> addCommand(command, promises));
        for (Path file : list("../proto/src/main/protobuf/minke/v1")) {
            String outer = OUTER_CLASS
                    .matcher(Files.readString(file))
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            addProto(
                    (FileDescriptor) Class.forName("io.minke.proto." + outer)
                            .getMethod("getDescriptor")
                            .invoke(null),
                    promises);
        }
        for (Path file : list("../client/src/main/java/io/minke/client/api")) {
            String name = file.getFileName().toString().replace(".java", "");
            if (!name.equals("package-info")) {
                addClass(Class.forName(MinkeClient.class.getPackageName() + "." + name), promises);
            }
        }
        try (Console console = new Console(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), Security.NONE, null, Set.of())) {
            console.routes().stream()
                    .filter(route ->
                            route.contains(" /api/") || Probes.PATHS.stream().anyMatch(route::endsWith))
                    .forEach(route -> promises.add("route " + route));
        }
        return promises;
    }

    static void addFunction(String prefix, Signature signature, Promises promises) {
        String subject = prefix + signature.name();
        promises.add(subject);
        int position = 0;
        int needed = 0;
        for (Parameter parameter : signature.parameters()) {
            position++;
            needed += parameter.optional() ? 0 : 1;
            if (parameter.supported()) {
                promises.add(subject, position + ":" + parameter);
                promises.imply(subject, position + ":" + parameter.name());
            }
            if (parameter.supported() && parameter.optional()) {
                promises.imply(subject, position + ":[" + parameter.name() + "]");
            }
        }
        addNeeds(subject, needed, position, promises);
        if (signature.toString().endsWith("...)")) {
            promises.add(subject, "...");
        }
    }

    /** A new argument that is required breaks every caller. */
    private static void addNeeds(String subject, int needed, int all, Promises promises) {
        promises.add(subject, "needs " + needed);
        IntStream.rangeClosed(needed, all).forEach(count -> promises.imply(subject, "needs " + count));
    }

    private static void addCommand(CommandSpec command, Promises promises) {
        String subject = "command " + command.qualifiedName();
        addNeeds(subject, command.requiredArgs().size(), command.args().size(), promises);
        command.positionalParameters().forEach(operand -> promises.add(subject, "operand " + operand.index()));
        for (OptionSpec option : command.options()) {
            for (String name : option.names()) {
                promises.add(subject, option.arity().max() == 0 ? name : name + "=");
            }
            if (option.type().isEnum()) {
                option.completionCandidates()
                        .forEach(value ->
                                promises.add(subject, option.longestName() + "=" + value.toLowerCase(Locale.ROOT)));
            }
        }
    }

    private static void addProto(FileDescriptor file, Promises promises) {
        file.getMessageTypes().forEach(message -> addMessage(message, promises));
        file.getEnumTypes().forEach(values -> addEnum(values, promises));
        for (MethodDescriptor method : file.getServices().stream()
                .flatMap(service -> service.getMethods().stream())
                .toList()) {
            promises.add(
                    "rpc " + method.getFullName(),
                    "takes " + (method.isClientStreaming() ? "stream " : "")
                            + method.getInputType().getName(),
                    "returns " + (method.isServerStreaming() ? "stream " : "")
                            + method.getOutputType().getName());
        }
    }

    private static void addMessage(Descriptor message, Promises promises) {
        promises.add(
                "message " + message.getFullName(),
                message.getFields().stream().map(PublicSurface::describe).toArray(String[]::new));
        message.getNestedTypes().forEach(nested -> addMessage(nested, promises));
        message.getEnumTypes().forEach(values -> addEnum(values, promises));
    }

    private static String describe(FieldDescriptor field) {
        String type = field.getType() == FieldDescriptor.Type.MESSAGE
                ? field.getMessageType().getName()
                : field.getType() == FieldDescriptor.Type.ENUM
                        ? field.getEnumType().getName()
                        : field.getType().name().toLowerCase(Locale.ROOT);
        return field.getNumber() + ":" + field.getName() + " " + type + (field.isRepeated() ? "[]" : "")
                + (field.getContainingOneof() == null
                        ? ""
                        : " in " + field.getContainingOneof().getName());
    }

    private static void addEnum(EnumDescriptor values, Promises promises) {
        values.getValues()
                .forEach(value ->
                        promises.add("enum " + values.getFullName(), value.getNumber() + ":" + value.getName()));
    }

    private static void addClass(Class<?> type, Promises promises) {
        if (!Modifier.isPublic(type.getModifiers())) {
            return;
        }
        String subject = "java " + type.getName();
        promises.add(subject, "is " + type.getSuperclass());
        Arrays.stream(type.getInterfaces()).forEach(implemented -> promises.add(subject, "is " + implemented));
        Stream.of(
                        Arrays.stream(type.getConstructors()).map(Constructor::toGenericString),
                        Arrays.stream(type.getDeclaredMethods()).map(Method::toGenericString),
                        Arrays.stream(type.getDeclaredFields()).map(Field::toGenericString))
                .flatMap(members -> members)
                .filter(member -> member.startsWith("public "))
                .forEach(member -> promises.add("java "
                        + member.replaceAll("^public |synchronized |java\\.lang\\.|io\\.minke\\.client\\.api\\.", "")));
        for (Class<?> nested : type.getDeclaredClasses()) {
            addClass(nested, promises);
        }
    }

    private static List<Path> list(String directory) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(directory))) {
            return files.toList();
        }
    }
}
