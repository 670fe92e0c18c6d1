package io.eksflow.sandbox.cloudformation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.eksflow.sandbox.kernel.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntrinsicsTest {
    private final Intrinsics intrinsics = new Intrinsics(
            parse("{'M':{'a':{'b':'mapped'}}}"),
            reference -> TextNode.valueOf(reference.logicalId() + "$1"),
            name -> "x,y");

    private static JsonNode parse(String text) {
        return Json.parse(Region.json(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      {'Fn::Sub':['${A}/${!B}/${C}',{'C':'c'}]}                | 'A$1/${B}/c'
      {'Text':'${A}'}                                          | {'Text':'${A}'}
      {'Fn::Join':['.',{'Fn::Split':[',',{'Fn::ImportValue':'e'}]}]} | 'x.y'
      {'Fn::Cidr':['10.0.0.0/16',2,8]}                         | ['10.0.0.0/24','10.0.1.0/24']
      {'Fn::FindInMap':['M','a','b']}                          | 'mapped'
      {'Fn::Base64':'hi'}                                      | 'aGk='
      {'A':{'Ref':'AWS::NoValue'},'B':[{'Ref':'AWS::NoValue'}]} | {'B':[]}
      """)
    void resolves(String expression, String expected) {
        assertThat(intrinsics.resolve(parse(expression))).isEqualTo(parse(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'Fn::Select':[2,['a']]}",
                "{'Fn::Cidr':['10.0.0.0/24',3,7]}",
                "{'Fn::FindInMap':['M','a','c']}",
                "{'Ref':'A','Other':1}"
            })
    void refuses(String expression) {
        assertThatThrownBy(() -> intrinsics.resolve(parse(expression))).isInstanceOf(InvalidProperties.class);
    }
}
