package stablehlo_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/stablehlo"
)

// TestCheckStrictly has IR that verifies, with the error that a strict check gives.
func TestCheckStrictly(t *testing.T) {
	file, err := os.ReadFile("testdata/strict.mlir")
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.SplitSeq(string(file), marker) {
		want := regexp.MustCompile(`{{(.*)}}`).FindStringSubmatch(text)[1]
		if err := stablehlo.CheckStrictly(parse(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v for%s", err, text)
		}
	}
}

func TestInlineResources(t *testing.T) {
	const given = `stablehlo.constant {demo.more = [dense_resource<w> : tensor<1xi16>]} dense_resource<w> : tensor<2xi8>
		%s {-# dialect_resources: {builtin: {w: "0x010000000102"}} #-}`
	module := parse(t, strings.Replace(given, "%s", "", 1))
	if err := stablehlo.InlineResources(module); err != nil {
		t.Fatal(err)
	}
	sameText(t, "the module", "module {\n  %c = stablehlo.constant {demo.more = [dense<513> : tensor<1xi16>]} dense<[1, 2]> : tensor<2xi8>\n}", module.String())

	module = parse(t, strings.Replace(given, "%s", "stablehlo.constant dense_resource<w> : tensor<3xi16>", 1))
	before := module.String()
	if err := stablehlo.InlineResources(module); err == nil || !strings.Contains(err.Error(), ":2:3: error") || module.String() != before {
		t.Errorf("got the error %v, and %v", err, module)
	}
}
