package io.eksflow.sandbox.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.kernel.Page;
import io.eksflow.sandbox.s3.S3.StoredObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.DeleteObjectRequest;
import software.amazon.awssdk.services.s3.model.DeleteObjectResponse;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The S3 API. */
final class SandboxS3Client implements S3Client {
    private static final int PAGE_SIZE = 100;
    private static final int MAX_PAGE_SIZE = 1000;
    private static final int MAX_KEY_BYTES = 1024;

    private final Kernel kernel;
    private final S3 service;
    private final Calls calls;

    SandboxS3Client(Kernel kernel, S3 service, Calls calls) {
        this.kernel = kernel;
        this.service = service;
        this.calls = calls;
    }

    @Override
    public PutObjectResponse putObject(PutObjectRequest request, RequestBody content) {
        AwsErrors.onlyFields(request, "Bucket", "Key", "ContentType", "IfMatch", "IfNoneMatch");
        String body = text(content);
        return calls.write("s3:PutObject", request, () -> {
            if (request.key().getBytes(UTF_8).length > MAX_KEY_BYTES) {
                throw error(400, "KeyTooLongError", "Your key is too long");
            }
            if (request.ifNoneMatch() != null
                    && (request.ifMatch() != null || !request.ifNoneMatch().equals("*"))) {
                throw error(
                        501, "NotImplemented", "A header you provided implies functionality that is not implemented");
            }
            if (request.ifNoneMatch() != null
                    && service.objects(request.bucket()).containsKey(request.key())) {
                throw lostRace(existing(request.bucket(), request.key()));
            }
            requireMatch(request.bucket(), request.key(), request.ifMatch());
            return PutObjectResponse.builder()
                    .eTag(service.put(request.bucket(), request.key(), body).etag())
                    .build();
        });
    }

    @Override
    public <T> T getObject(GetObjectRequest request, ResponseTransformer<GetObjectResponse, T> transformer) {
        AwsErrors.onlyFields(request, "Bucket", "Key");
        StoredObject object = calls.read("s3:GetObject", request, () -> existing(request.bucket(), request.key()));
        byte[] body = object.body().getBytes(UTF_8);
        GetObjectResponse response = GetObjectResponse.builder()
                .eTag(object.etag())
                .lastModified(object.modifiedAt())
                .contentLength((long) body.length)
                .build();
        try {
            return transformer.transform(response, AbortableInputStream.create(new ByteArrayInputStream(body)));
        } catch (Exception e) {
            throw SdkClientException.create("Unable to read the response", e);
        }
    }

    @Override
    public HeadObjectResponse headObject(HeadObjectRequest request) {
        AwsErrors.onlyFields(request, "Bucket", "Key");
        StoredObject object = calls.read("s3:GetObject", request, () -> existing(request.bucket(), request.key()));
        return HeadObjectResponse.builder()
                .eTag(object.etag())
                .lastModified(object.modifiedAt())
                .contentLength(size(object))
                .build();
    }

    @Override
    public DeleteObjectResponse deleteObject(DeleteObjectRequest request) {
        AwsErrors.onlyFields(request, "Bucket", "Key", "IfMatch");
        return calls.write("s3:DeleteObject", request, () -> {
            requireMatch(request.bucket(), request.key(), request.ifMatch());
            service.objects(request.bucket()).remove(request.key());
            return DeleteObjectResponse.builder().build();
        });
    }

    @Override
    public ListObjectsV2Response listObjectsV2(ListObjectsV2Request request) {
        AwsErrors.onlyFields(request, "Bucket", "Prefix", "Delimiter", "MaxKeys", "ContinuationToken", "StartAfter");
        return calls.read("s3:ListBucket", request, () -> list(request));
    }

    private ListObjectsV2Response list(ListObjectsV2Request request) {
        NavigableMap<String, StoredObject> objects = service.objects(request.bucket());
        String prefix = requireNonNullElse(request.prefix(), "");
        // The token is the last name returned, so that writes between pages shift nothing.
        String after = requireNonNullElse(request.continuationToken(), requireNonNullElse(request.startAfter(), ""));
        List<String> names = objects.tailMap(prefix, true).keySet().stream()
                .takeWhile(key -> key.startsWith(prefix))
                .map(key -> rolledUp(key, prefix, request.delimiter()))
                .filter(name -> name.compareTo(after) > 0)
                .distinct()
                .toList();
        Page<String> page = kernel.page(
                names, null, request.maxKeys() == null ? null : Math.min(request.maxKeys(), MAX_PAGE_SIZE), PAGE_SIZE);
        List<S3Object> contents = new ArrayList<>();
        List<CommonPrefix> folders = new ArrayList<>();
        for (String name : page.items()) {
            StoredObject object = objects.get(name);
            if (object == null) {
                folders.add(CommonPrefix.builder().prefix(name).build());
            } else {
                contents.add(S3Object.builder()
                        .key(name)
                        .eTag(object.etag())
                        .lastModified(object.modifiedAt())
                        .size(size(object))
                        .build());
            }
        }
        boolean truncated = page.nextToken() != null && !page.items().isEmpty();
        return ListObjectsV2Response.builder()
                .contents(contents)
                .commonPrefixes(folders)
                .keyCount(page.items().size())
                .isTruncated(truncated)
                .nextContinuationToken(truncated ? page.items().get(page.items().size() - 1) : null)
                .build();
    }

    private static String rolledUp(String key, String prefix, @Nullable String delimiter) {
        if (delimiter == null || key.indexOf(delimiter, prefix.length()) < 0) {
            return key;
        }
        return key.substring(0, key.indexOf(delimiter, prefix.length()) + delimiter.length());
    }

    private void requireMatch(String bucket, String key, @Nullable String etag) {
        if (etag != null && !existing(bucket, key).etag().equals(etag)) {
            throw lostRace(existing(bucket, key));
        }
    }

    private AwsServiceException lostRace(StoredObject winner) {
        boolean overlapped =
                winner.modifiedAt().plus(kernel.durations().platform("awsCall")).isAfter(kernel.now());
        return overlapped && kernel.behaviours().isOn(S3.RACES_CONFLICT)
                ? error(
                        409,
                        "ConditionalRequestConflict",
                        "The conditional request cannot succeed due to a conflicting operation against this resource.")
                : error(412, "PreconditionFailed", "At least one of the pre-conditions you specified did not hold");
    }

    private StoredObject existing(String bucket, String key) {
        StoredObject object = service.objects(bucket).get(key);
        if (object == null) {
            throw AwsErrors.of(NoSuchKeyException.builder(), 404, "NoSuchKey", "The specified key does not exist.");
        }
        return object;
    }

    private static long size(StoredObject object) {
        return object.body().getBytes(UTF_8).length;
    }

    private static String text(RequestBody content) {
        try (InputStream stream = content.contentStreamProvider().newStream()) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static AwsServiceException error(int status, String code, String message) {
        return AwsErrors.of(S3Exception.builder(), status, code, message);
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}
}
