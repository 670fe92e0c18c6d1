package io.eksflow.sandbox.cloudformation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import io.eksflow.sandbox.kernel.NotModelled;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Resolves the intrinsic functions in a piece of template. */
final class Intrinsics {
    static final Set<String> PSEUDO_PARAMETERS = Set.of(
            "AWS::AccountId",
            "AWS::Region",
            "AWS::Partition",
            "AWS::URLSuffix",
            "AWS::StackName",
            "AWS::StackId",
            "AWS::NoValue");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final JsonNode mappings;
    private final Function<Reference, JsonNode> references;
    private final UnaryOperator<String> imports;

    Intrinsics(JsonNode mappings, Function<Reference, JsonNode> references, UnaryOperator<String> imports) {
        this.mappings = mappings;
        this.references = references;
        this.imports = imports;
    }

    /** Gives a missing node for {@code AWS::NoValue}, which containers then leave out. */
    JsonNode resolve(JsonNode node) {
        if (node.isArray()) {
            return NODES.arrayNode()
                    .addAll(node.valueStream()
                            .map(this::resolve)
                            .filter(item -> !item.isMissingNode())
                            .toList());
        }
        if (!node.isObject()) {
            return node;
        }
        var resolved = NODES.objectNode();
        for (var field : node.properties()) {
            if (field.getKey().equals("Ref") || field.getKey().startsWith("Fn::")) {
                require(node.size() == 1, field.getKey() + " must be the only key of its object");
                return call(field.getKey(), field.getValue());
            }
            var value = resolve(field.getValue());
            if (!value.isMissingNode()) {
                resolved.set(field.getKey(), value);
            }
        }
        return resolved;
    }

    String text(JsonNode node) {
        return scalar(resolve(node));
    }

    private JsonNode call(String function, JsonNode argument) {
        return switch (function) {
            case "Ref" ->
                argument.asText().equals("AWS::NoValue")
                        ? MissingNode.getInstance()
                        : references.apply(new Reference(argument.asText(), null));
            case "Fn::GetAtt" -> references.apply(Reference.ofGetAtt(argument));
            case "Fn::Sub" -> NODES.textNode(substitute(argument));
            case "Fn::Join" ->
                NODES.textNode(list(argument.path(1))
                        .valueStream()
                        .map(Intrinsics::scalar)
                        .collect(Collectors.joining(scalar(argument.path(0)))));
            case "Fn::Select" -> select(number(argument.path(0)), list(argument.path(1)));
            case "Fn::Split" ->
                texts(Arrays.stream(text(argument.path(1)).split(Pattern.quote(scalar(argument.path(0))), -1)));
            case "Fn::Cidr" -> cidr(text(argument.path(0)), number(argument.path(1)), number(argument.path(2)));
            case "Fn::FindInMap" -> findInMap(text(argument.path(0)), text(argument.path(1)), text(argument.path(2)));
            case "Fn::ImportValue" -> NODES.textNode(imports.apply(text(argument)));
            case "Fn::Base64" ->
                NODES.textNode(Base64.getEncoder().encodeToString(text(argument).getBytes(StandardCharsets.UTF_8)));
            default -> throw new NotModelled("intrinsic function " + function);
        };
    }

    private String substitute(JsonNode argument) {
        var pattern = scalar(argument.isArray() ? argument.path(0) : argument);
        var variables = argument.path(1);
        return Reference.PLACEHOLDER.matcher(pattern).replaceAll(match -> {
            var name = match.group(1);
            if (name.startsWith("!")) {
                return Matcher.quoteReplacement("${" + name.substring(1) + "}");
            }
            return Matcher.quoteReplacement(
                    variables.has(name) ? text(variables.get(name)) : scalar(references.apply(Reference.dotted(name))));
        });
    }

    private static JsonNode select(int index, JsonNode list) {
        require(list.has(index), "Fn::Select cannot select nonexistent value at index " + index);
        return list.get(index);
    }

    private static JsonNode cidr(String block, int count, int hostBits) {
        var network = new IPAddressString(block).getAddress();
        require(network != null && network.isPrefixed(), "Fn::Cidr needs a CIDR block, not " + block);
        int prefix = network.getBitCount() - hostBits;
        int spareBits = prefix - network.getPrefixLength();
        require(
                count >= 1 && count <= 256 && spareBits >= 0 && Math.pow(2, spareBits) >= count,
                "Fn::Cidr cannot cut " + count + " blocks of /" + prefix + " from " + block);
        return texts(network.toPrefixBlock()
                .setPrefixLength(prefix, false)
                .prefixBlockStream()
                .limit(count)
                .map(IPAddress::toCanonicalString));
    }

    private JsonNode findInMap(String map, String first, String second) {
        var value = mappings.path(map).path(first).path(second);
        require(!value.isMissingNode(), "Unable to get mapping for " + map + "::" + first + "::" + second);
        return value;
    }

    private JsonNode list(JsonNode node) {
        var list = resolve(node);
        require(list.isArray(), "expected a list but found " + list);
        return list;
    }

    private int number(JsonNode node) {
        var text = text(node);
        require(text.matches("\\d{1,9}"), "expected a number but found " + text);
        return Integer.parseInt(text);
    }

    private static String scalar(JsonNode value) {
        require(value.isValueNode(), "expected a string but found " + value);
        return value.asText();
    }

    static JsonNode texts(Stream<String> values) {
        return NODES.arrayNode().addAll(values.<JsonNode>map(NODES::textNode).toList());
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new InvalidProperties("Template error: " + problem);
        }
    }
}
