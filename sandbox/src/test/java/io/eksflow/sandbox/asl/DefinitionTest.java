package io.eksflow.sandbox.asl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.kernel.Json;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionTest {
    private static final Supplier<JsonNode> NO_CONTEXT = Json::object;
    private static final JsonNode DATA = Json.parse("""
            {"n": 2, "s": "a$b", "list": [{"x": 1}, {"x": 2}], "text": "[1]", "none": null, "at": "2026-01-01T00:00:00Z"}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "A": {"Type": "Pass", "Next": "B"} | not in it: B
            "A": {"Type": "Succeed"}, "B": {"Type": "Succeed"} | unreachable
            "A": {"Type": "Pass", "Next": "A"} | no terminal state
            "A": {"Type": "Pass"} | either Next or End
            "A": {"Type": "Succeed"}, "A": {"Type": "Succeed"} | Duplicate
            "A": {"Type": "Pass", "End": true, "Retry": []} | [Retry]
            "A": {"Type": "Wait", "Seconds": 1, "ResultPath": null, "End": true} | [ResultPath]
            "A": {"Type": "Wait", "Seconds": 1.5, "End": true} | Seconds must be
            "A": {"Type": "Fail", "Error": "a", "ErrorPath": "$.a"} | both Error and ErrorPath
            "A": {"Type": "Pass", "Parameters": {"a.$": "a"}, "End": true} | not a JSONPath
            "A": {"Type": "Pass", "Parameters": {"a.$": "States.Format('x'"}, "End": true} | not a valid intrinsic
            "A": {"Type": "Pass", "ResultPath": "$$.a", "End": true} | not a reference path
            "A": {"Type": "Choice", "Choices": [{"Variable": "$.a", "NumericEquals": "1", "Next": "A"}]} | of type Numeric
            "A": {"Type": "Parallel", "End": true, "Branches": [{"StartAt": "A", "States": {"A": {"Type": "Succeed"}}}]} | used twice
            "A": {"Type": "Task", "Resource": "r", "End": true, "Retry": [{"ErrorEquals": ["States.ALL"]}, {"ErrorEquals": ["X"]}]} | alone and last
            """)
    void refusesWhatStepFunctionsRefuses(String states, String reason) {
        assertThatThrownBy(() -> Definition.parse("{\"StartAt\": \"A\", \"States\": {" + states + "}}"))
                .isInstanceOf(InvalidDefinition.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $.list[1].x | 2
            $.list[*].x | [1,2]
            $['none'] | null
            States.Format('{}, \\{\\} {}', $.s, $.n) | "a$b, {} 2"
            States.ArrayContains($.list[*].x, 2) | true
            States.ArrayContains(States.Array('2'), 2) | false
            States.ArrayLength(States.StringToJson($.text)) | 1
            States.JsonToString($.list[0]) | "{\\"x\\":1}"
            """)
    void evaluatesPathsAndIntrinsics(String expression, String expected) {
        assertThat(Templates.pathOrIntrinsic(expression).evaluate(DATA, NO_CONTEXT))
                .hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$.missing",
                "$.list[2]",
                "States.Format('{}{}', 1)",
                "States.Format('{}', $.list)",
                "States.StringToJson($.s)",
                "States.ArrayLength($.s)"
            })
    void badDataIsARuntimeError(String expression) {
        assertThatThrownBy(() -> Templates.pathOrIntrinsic(expression).evaluate(DATA, NO_CONTEXT))
                .isInstanceOfSatisfying(
                        StateFailure.class,
                        failure -> assertThat(failure.error()).isEqualTo("States.Runtime"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"Variable": "$.n", "NumericGreaterThanEquals": 2.0} | true
            {"Variable": "$.n", "NumericLessThan": 2} | false
            {"Variable": "$.n", "StringEquals": "2"} | false
            {"Variable": "$.n", "NumericGreaterThanPath": "$.list[0].x"} | true
            {"Variable": "$.none", "IsPresent": true} | true
            {"Variable": "$.at", "TimestampLessThan": "2026-01-01T00:30:00+01:00"} | false
            {"And": [{"Variable": "$.gone", "IsPresent": true}, {"Variable": "$.gone", "BooleanEquals": true}]} | false
            {"Not": {"Variable": "$.s", "IsNull": true}} | true
            """)
    void decidesChoices(String rule, boolean expected) {
        assertThat(Conditions.compile(new Fields("rule", Json.parse(rule))).holds(DATA, NO_CONTEXT))
                .isEqualTo(expected);
    }
}
