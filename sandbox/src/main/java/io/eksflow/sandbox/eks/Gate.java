package io.eksflow.sandbox.eks;

import static io.eksflow.sandbox.eks.EksErrors.require;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.json.SdkJson;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Page;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.eks.model.EksRequest;
import software.amazon.awssdk.services.eks.model.Update;

/** Takes one caller's requests to EKS, with its paging and its idempotency tokens. */
record Gate(Eks eks, Calls calls) {
    private static final int USUAL_PAGE = 3;

    <T> T read(EksRequest request, Supplier<T> service) {
        return calls.read(action(request), request, () -> eks.fromReplica(service));
    }

    <T> T write(EksRequest request, Supplier<T> service) {
        return calls.write(action(request), request, service);
    }

    /** A write with a token. Without one from the caller, the SDK invents one that its own retries share. */
    <T> T once(EksRequest request, String clusterName, @Nullable String given, Class<T> type, Supplier<T> service) {
        String token = given == null ? eks.kernel.ids().uuid() : given;
        return write(request, () -> {
            require(
                    token.length() >= 33 && token.length() <= 126,
                    "The client request token parameter must be between 33 and 126 characters.");
            Map<String, ClusterState.Answer> answers = eks.stateOf(clusterName).answers;
            String key = action(request) + " " + token;
            JsonNode asked = SdkJson.toJson(request);
            ClusterState.Answer earlier = answers.get(key);
            if (earlier == null) {
                T response = service.get();
                answers.put(key, new ClusterState.Answer(asked, response));
                return response;
            }
            require(
                    earlier.request().equals(asked)
                            || !eks.kernel.behaviours().isOn(EksBehaviours.REFUSES_REUSED_TOKEN),
                    "The client request token was already used with other parameters.");
            return type.cast(earlier.response());
        });
    }

    Update update(EksRequest request, String clusterName, @Nullable String token, Supplier<Update> service) {
        return once(request, clusterName, token, Update.class, service);
    }

    <T> Page<T> page(EksRequest request, @Nullable String token, @Nullable Integer size, Supplier<List<T>> all) {
        return read(request, () -> {
            require(size == null || (size >= 1 && size <= 100), "maxResults must be between 1 and 100");
            List<T> items = all.get();
            // Short pages force paging on a small list, without making a long one cost many calls.
            return eks.kernel.page(items, token, size, Math.min(100, Math.max(USUAL_PAGE, items.size() / 2)));
        });
    }

    private static String action(EksRequest request) {
        String type = request.getClass().getSimpleName();
        return "eks:" + type.substring(0, type.lastIndexOf("Request"));
    }
}
