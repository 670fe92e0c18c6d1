package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.kernel.AwsErrors;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.DescribeVolumesRequest;
import software.amazon.awssdk.services.ec2.model.DescribeVolumesResponse;
import software.amazon.awssdk.services.ec2.model.VolumeAttachment;

/** EBS volumes. */
public record Volumes(Ec2 ec2) {
    public Volume create(@Nullable String instanceId, boolean deleteOnTermination, Map<String, String> tags) {
        var volume = new Volume(ec2.newId("vol"), instanceId, deleteOnTermination, Tags.checked(tags));
        ec2.state.volumes.put(volume.id(), volume);
        return volume;
    }

    void releaseFrom(String instanceId) {
        ec2.state
                .volumes
                .values()
                .removeIf(volume -> instanceId.equals(volume.instanceId()) && volume.deleteOnTermination());
        ec2.state.volumes.replaceAll((id, volume) ->
                instanceId.equals(volume.instanceId()) ? new Volume(id, null, false, volume.tags()) : volume);
    }

    DescribeVolumesResponse describe(DescribeVolumesRequest request) {
        AwsErrors.onlyFields(request, "Filters", "NextToken", "MaxResults");
        var page = Paging.of(
                ec2,
                new Query<Volume>().select(ec2.state.volumes.values(), request.filters()),
                List.of(),
                request.nextToken(),
                request.maxResults(),
                500);
        return DescribeVolumesResponse.builder()
                .volumes(page.items().stream().map(Volumes::view).toList())
                .nextToken(page.nextToken())
                .build();
    }

    private static software.amazon.awssdk.services.ec2.model.Volume view(Volume volume) {
        var view = software.amazon.awssdk.services.ec2.model.Volume.builder()
                .volumeId(volume.id())
                .state("available")
                .tags(Ec2Views.tags(volume));
        if (volume.instanceId() != null) {
            view.state("in-use")
                    .attachments(VolumeAttachment.builder()
                            .instanceId(volume.instanceId())
                            .deleteOnTermination(volume.deleteOnTermination())
                            .build());
        }
        return view.build();
    }
}
