package dev.eigendex.opensearch;

import com.linecorp.armeria.common.TlsKeyPair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** A self-signed certificate and its key, as PEM files. */
public record Identity(Path certificate, Path key) {
  public static Identity make(Path folder, String name) throws Exception {
    TlsKeyPair pair = TlsKeyPair.ofSelfSigned(name);
    return new Identity(
        pem(
            folder.resolve(name + ".crt"),
            "CERTIFICATE",
            pair.certificateChain().getFirst().getEncoded()),
        pem(folder.resolve(name + ".key"), "PRIVATE KEY", pair.privateKey().getEncoded()));
  }

  private static Path pem(Path file, String kind, byte[] encoded) throws IOException {
    String body = Base64.getMimeEncoder().encodeToString(encoded);
    return Files.writeString(
        file, "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(kind, body, kind));
  }
}
