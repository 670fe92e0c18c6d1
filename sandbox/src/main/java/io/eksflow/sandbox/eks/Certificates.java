package io.eksflow.sandbox.eks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.eksflow.sandbox.kernel.Ids;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;

/** Certificates that parse and differ from cluster to cluster. Nobody holds their key, so they sign nothing. */
final class Certificates {
    /** The serial number of the certificate that all are cut from. */
    private static final String SERIAL = "ZZZZZZZZZ";

    private Certificates() {}

    /** Base64 of a PEM file, as EKS gives it. */
    static String next(Ids ids) {
        try (InputStream pattern = requireNonNull(Certificates.class.getResourceAsStream("certificate.base64"))) {
            String der = new String(Base64.getMimeDecoder().decode(pattern.readAllBytes()), ISO_8859_1)
                    .replace(SERIAL, ids.upper(SERIAL.length()));
            String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der.getBytes(ISO_8859_1));
            String pem = "-----BEGIN CERTIFICATE-----\n" + lines + "\n-----END CERTIFICATE-----\n";
            return Base64.getEncoder().encodeToString(pem.getBytes(ISO_8859_1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
