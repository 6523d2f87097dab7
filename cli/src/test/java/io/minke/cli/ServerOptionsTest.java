package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerOptionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "standalone | --data-dir is needed, as a flag, as MINKE_DATA_DIR or in the --config file",
                "standalone --data-dir d --port 70000 | '70000' is not a port",
                "standalone --data-dir d --table-cap 5 | '5' is not a size",
                "standalone --data-dir d --bind 0.0.0.0 | give --advertise",
                "standalone --config absent | there is no such file",
                "standalone --config misspelt | 'http-prot' is not an option of minke standalone; did you mean 'http-port'",
                "standalone --config wrong | wrong: Invalid value for option '--port'",
                "datanode --data-dir d --name a | --server is needed",
                "computenode --name a/b | 'a/b' is not a name",
                "controller --members a=h:1 | is not NAME=HOST:PORT:RAFTPORT",
                "controller --members a=h:1:2,b=h:2:3 | h:2 comes twice",
                "controller --members a=h:1:2,b=h:3:4 | give --name one of a, b",
                "run --server localhost -e 1 | 'localhost' is not HOST:PORT",
                "run --server h:1 --data-dir d -e 1 | give either --server HOST:PORT or --data-dir DIR",
                "cluster | Missing required subcommand",
                "cluster up --dir d --datanodes 0 | --datanodes is 0; use 1 to 16"
            })
    void wrongUsageIsExplainedBeforeAnythingIsMade(String line, String message) throws IOException {
        Files.writeString(folder.resolve("misspelt"), "http-prot = 1");
        Files.writeString(folder.resolve("wrong"), "port = one");
        Outcome outcome = Outcome.of(folder, line.split(" "));
        assertThat(outcome.err()).contains(message, "--help").doesNotContain("Exception");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(folder.resolve("d")).doesNotExist();
    }

    /** The data directory is a file, so a server that passed these checks would still end before it bound a port. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "standalone --bind 0.0.0.0 --advertise h --admin-password-file password | every node needs MINKE_CLUSTER_SECRET",
                "datanode --bind 0.0.0.0 --advertise h --name a --server 127.0.0.1:1 | every node needs MINKE_CLUSTER_SECRET",
                "standalone --bind 0.0.0.0 --advertise h --cluster-secret-file secret | needs MINKE_ADMIN_PASSWORD",
                "controller --bind 0.0.0.0 --advertise h --cluster-secret-file secret | needs MINKE_ADMIN_PASSWORD",
                "controller --admin-password-file password | every node needs MINKE_CLUSTER_SECRET",
                "standalone --cluster-secret-file password | at least 16 characters",
                "standalone --admin-password-file usual | everyone knows",
                "standalone --admin-password-file absent | there is no such file",
                "standalone --reset-admin-password true | needs MINKE_ADMIN_PASSWORD",
                "standalone --tls-cert secret | give all of",
                "standalone --tls-cert secret --tls-key secret --tls-ca secret | holds no certificate"
            })
    void aServerThatWouldBeOpenToStrangersDoesNotStart(String line, String message) throws IOException {
        Files.writeString(folder.resolve("secret"), "xyzzy-xyzzy-xyzzy-xyzzy");
        Files.writeString(folder.resolve("password"), "xyzzy-1");
        Files.writeString(folder.resolve("usual"), "123456");

        Outcome outcome = Outcome.of(folder, (line + " --data-dir usual").split(" "));

        assertThat(outcome.err()).contains(message).doesNotContain("xyzzy", "Exception");
        assertThat(outcome.status()).isEqualTo(2);
    }
}
