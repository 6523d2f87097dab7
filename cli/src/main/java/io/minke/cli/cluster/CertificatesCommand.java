package io.minke.cli.cluster;

import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import io.minke.cli.connect.Addresses;
import io.minke.cli.connect.Secrets;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The JDK can sign a certificate only through its keytool, so this runs that. */
@Command(
        name = "certificates",
        sortOptions = false,
        description =
                "Makes ca.pem, node.pem and node.key, with which the nodes of a trial cluster can speak TLS for a year.")
final class CertificatesCommand implements Callable<Integer> {
    private static final List<String> FILES = List.of("ca.pem", "node.pem", "node.key");
    private static final String PASSWORD_VARIABLE = "MINKE_STORE_PASSWORD";

    private final Terminal terminal;
    private final PrintWriter err;

    @Option(names = "--dir", required = true, paramLabel = "DIR", description = "Where to put them.")
    Path directory = Path.of("");

    @Parameters(paramLabel = "HOST", description = "Each name or address by which a node is reached, besides loopback.")
    List<String> hosts = new ArrayList<>();

    CertificatesCommand(Terminal terminal, PrintWriter err) {
        this.terminal = terminal;
        this.err = err;
    }

    @Override
    public Integer call() {
        Path target = terminal.directory().resolve(directory);
        String names = Stream.concat(Stream.of("localhost", "127.0.0.1", "[::1]"), hosts.stream())
                .distinct()
                .map(CertificatesCommand::alternativeName)
                .collect(Collectors.joining(","));
        FILES.stream().map(target::resolve).filter(Files::exists).findFirst().ifPresent(file -> {
            throw new CommandException(file + " exists already, and nodes may be using it; give another --dir");
        });
        try {
            Files.createDirectories(target);
            make(target, names);
        } catch (IOException | GeneralSecurityException failure) {
            throw new CommandException("cannot make the certificates in " + target + ": " + failure.getMessage());
        }
        err.println("Give each node --tls-cert " + target.resolve("node.pem") + " --tls-key "
                + target.resolve("node.key") + ", and nodes and clients --tls-ca " + target.resolve("ca.pem"));
        return Minke.DONE;
    }

    private static String alternativeName(String host) {
        if (!host.matches(Addresses.HOST)) {
            throw new CommandException(Minke.WRONG_USAGE, "'" + host + "' is not a host name or an address");
        }
        return host.matches("[\\d.]+|\\[.*") ? "ip:" + host.replaceAll("[\\[\\]]", "") : "dns:" + host;
    }

    /** The authority's key is thrown away, so nothing else can ever be signed with it. */
    private static void make(Path target, String names) throws IOException, GeneralSecurityException {
        String password = Secrets.random();
        Path scratch = Files.createTempDirectory(target, "keys");
        Path file = scratch.resolve("keys.p12");
        try {
            generate(
                    file,
                    password,
                    "-alias",
                    "ca",
                    "-dname",
                    "CN=Minke trial authority",
                    "-ext",
                    "bc:c",
                    "-ext",
                    "ku:c=keyCertSign");
            generate(
                    file,
                    password,
                    "-alias",
                    "node",
                    "-dname",
                    "CN=Minke node",
                    "-signer",
                    "ca",
                    "-ext",
                    "san=" + names,
                    "-ext",
                    "eku=serverAuth,clientAuth");
            KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
            Certificate[] chain = store.getCertificateChain("node");
            Secrets.write(
                    target.resolve("node.key"),
                    pem(
                            "PRIVATE KEY",
                            store.getKey("node", password.toCharArray()).getEncoded()));
            Files.writeString(target.resolve("node.pem"), pem("CERTIFICATE", chain[0].getEncoded()));
            Files.writeString(target.resolve("ca.pem"), pem("CERTIFICATE", chain[1].getEncoded()));
        } finally {
            Files.deleteIfExists(file);
            Files.delete(scratch);
        }
    }

    private static void generate(Path store, String password, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-J-XX:TieredStopAtLevel=1",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-groupname",
                "secp256r1",
                // A day early, for a node whose clock is behind.
                "-startdate",
                "-1d",
                "-validity",
                "366",
                "-keystore",
                store.toString(),
                "-storepass:env",
                PASSWORD_VARIABLE));
        command.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put(PASSWORD_VARIABLE, password);
        Process keytool = builder.start();
        keytool.getOutputStream().close();
        String output = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (keytool.onExit().join().exitValue() != 0) {
            throw new IOException(output.strip());
        }
    }

    private static String pem(String label, byte[] contents) {
        return "-----BEGIN " + label + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(contents) + "\n-----END " + label
                + "-----\n";
    }
}
