package io.eksflow.sandbox.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleDeserializers;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.utils.builder.Buildable;

/** Lets saved state hold the SDK's model objects as they are. */
public final class SdkModule extends SimpleModule {
    private static final long serialVersionUID = 1;

    public SdkModule() {
        addSerializer(SdkPojo.class, new JsonSerializer<>() {
            @Override
            public void serialize(SdkPojo model, JsonGenerator out, SerializerProvider provider) throws IOException {
                SdkJson.toJson(model).serialize(out, provider);
            }
        });
        setDeserializers(new ModelDeserializers());
    }

    private static final class ModelDeserializers extends SimpleDeserializers {
        private static final long serialVersionUID = 1;

        @Override
        public @Nullable JsonDeserializer<?> findBeanDeserializer(
                JavaType type, DeserializationConfig config, BeanDescription description) {
            if (!type.isTypeOrSubTypeOf(SdkPojo.class)) {
                return null;
            }
            return new JsonDeserializer<Object>() {
                @Override
                public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
                    try {
                        SdkPojo builder = (SdkPojo)
                                type.getRawClass().getMethod("builder").invoke(null);
                        return ((Buildable) SdkJson.fill(builder, context.readTree(in))).build();
                    } catch (ReflectiveOperationException e) {
                        throw new IOException(type + " has no builder", e);
                    }
                }
            };
        }
    }
}
