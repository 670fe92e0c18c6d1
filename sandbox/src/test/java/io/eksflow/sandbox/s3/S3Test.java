package io.eksflow.sandbox.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eksflow.sandbox.kernel.Kernel;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

class S3Test {
    private final Kernel kernel = new Kernel("us-west-2", 1);
    private final S3 service = new S3(kernel, new S3.Saved(Map.of()));
    private final S3Client client = service.client(kernel.calls(kernel.admin()));

    @BeforeEach
    void createBucket() {
        service.createBucket("b");
    }

    private String put(String body, Consumer<PutObjectRequest.Builder> condition) {
        return client.putObject(condition.andThen(put -> put.bucket("b").key("lock")), RequestBody.fromString(body))
                .eTag();
    }

    @Test
    void conditionalWritesMakeALock() {
        String first = put("one", put -> put.ifNoneMatch("*"));
        assertThatThrownBy(() -> put("two", put -> put.ifNoneMatch("*"))).hasMessageContaining("412");
        String second = put("two", put -> put.ifMatch(first));
        assertThatThrownBy(() -> client.deleteObject(
                        delete -> delete.bucket("b").key("lock").ifMatch(first)))
                .hasMessageContaining("412");
        assertThat(client.getObjectAsBytes(get -> get.bucket("b").key("lock")).asUtf8String())
                .isEqualTo("two");
        client.deleteObject(delete -> delete.bucket("b").key("lock").ifMatch(second));
        assertThatThrownBy(() -> put("three", put -> put.ifMatch(second))).isInstanceOf(NoSuchKeyException.class);
    }

    @Test
    void listingsPageAndRollUp() {
        IntStream.range(0, 150).forEach(i -> service.put("b", "runs/" + i % 2 + "/" + i, ""));
        assertThat(client.listObjectsV2(list -> list.bucket("b")).contents()).hasSize(100);
        assertThat(client.listObjectsV2Paginator(list -> list.bucket("b").prefix("runs/"))
                        .contents())
                .hasSize(150);
        assertThat(client.listObjectsV2(list -> list.bucket("b").prefix("runs/").delimiter("/"))
                        .commonPrefixes())
                .extracting(folder -> folder.prefix())
                .containsExactly("runs/0/", "runs/1/");
    }

    @Test
    void aResponseUrlWorksOnlyUntouchedAndInTime() throws IOException {
        var urls = new ResponseUrls(kernel);
        String url = urls.issue("arn:aws:cloudformation:us-west-2:111122223333:stack/app/1", "Cluster", "r1");
        assertThat(upload(urls, url.replace("%3A", ":"))).isEqualTo(403);
        assertThat(upload(urls, url)).isEqualTo(200);
        kernel.timeline().sleep(Duration.ofHours(2));
        assertThat(upload(urls, url)).isEqualTo(403);
        assertThat(urls.responses(url)).extracting(ResponseUrls.Response::body).containsExactly("{}");
    }

    private int upload(ResponseUrls urls, String url) throws IOException {
        HttpExecuteRequest request = HttpExecuteRequest.builder()
                .request(SdkHttpRequest.builder()
                        .method(SdkHttpMethod.PUT)
                        .uri(URI.create(url))
                        .putHeader("Content-Length", "2")
                        .build())
                .contentStreamProvider(ContentStreamProvider.fromUtf8String("{}"))
                .build();
        return urls.client(kernel.calls(kernel.admin()))
                .prepareRequest(request)
                .call()
                .httpResponse()
                .statusCode();
    }
}
