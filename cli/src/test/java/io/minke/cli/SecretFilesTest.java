package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.cli.connect.Secrets;
import io.minke.node.access.Tls;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets and PEM files, as editors save them. */
class SecretFilesTest {
    @TempDir
    Path folder;

    @Test
    void aByteOrderMarkIsNoPartOfASecret() throws IOException {
        assertThat(Secrets.firstLineOf(Files.writeString(folder.resolve("password"), "\uFEFFcrème-1 \r\n")))
                .isEqualTo("crème-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
    void aSecretInAnotherEncodingIsRefused(String encoding) throws IOException {
        Path file = Files.writeString(folder.resolve("password"), "crème-1\n", Charset.forName(encoding));
        assertThatThrownBy(() -> Secrets.firstLineOf(file)).hasMessageContaining("is not UTF-8");
    }

    @Test
    void aCertificateFromAnotherAuthorityIsRefusedAtTheStart() {
        for (String name : List.of("one", "other")) {
            assertThat(Outcome.of(folder, "cluster", "certificates", "--dir", name)
                            .status())
                    .isZero();
        }
        assertThatThrownBy(() -> Tls.read(
                        folder.resolve("one/node.pem"), folder.resolve("one/node.key"), folder.resolve("other/ca.pem")))
                .hasMessageContaining("is not a server's from an authority in");
    }

    @Test
    void pemFilesMayHaveAMarkAndSpaces() throws IOException {
        assertThat(Outcome.of(folder, "cluster", "certificates", "--dir", folder.toString())
                        .status())
                .isZero();
        for (String name : List.of("node.pem", "node.key", "ca.pem")) {
            Path file = folder.resolve(name);
            Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", " \r\n  "));
        }
        Tls tls = Tls.read(folder.resolve("node.pem"), folder.resolve("node.key"), folder.resolve("ca.pem"));
        assertThat(((X509TrustManager) tls.trust()).getAcceptedIssuers()).hasSize(1);
    }
}
