package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// apiModule is the version of openshift/api that the newest supported installer pins. It is only read, and not linked.
const apiModule = "github.com/openshift/api@v0.0.0-20260724095150-18550f1a6d13"

// apiTestDirs has the tests of the kinds whose cross-field rules manifestlint repeats.
var apiTestDirs = map[string]string{
	"openshift/api's tests of Network":           "operator/v1/tests/networks.operator.openshift.io",
	"openshift/api's tests of IngressController": "operator/v1/tests/ingresscontrollers.operator.openshift.io",
}

// An apiSuite is one file of those tests.
type apiSuite struct {
	// FeatureGates has a "-" before a gate that must be off.
	FeatureGates []string
	Tests        struct {
		OnCreate []struct{ Name, Initial, ExpectedError string }
	}
}

// compareAPITests compares the verdicts on each object that openshift/api's tests create.
func compareAPITests(p *product) []result {
	download := exec.Command("go", "mod", "download", "-json", apiModule)
	download.Dir = p.scratch // outside this module, whose go.sum is not to change
	module := decode[struct{ Dir string }](must(download.Output()))

	var results []result
	for _, group := range slices.Sorted(maps.Keys(apiTestDirs)) {
		paths := must(filepath.Glob(filepath.Join(module.Dir, apiTestDirs[group], "*.yaml")))
		if len(paths) == 0 {
			log.Fatalf("%s has no tests in %s", apiModule, apiTestDirs[group])
		}
		for _, path := range paths {
			var suite apiSuite
			must(0, yaml.Unmarshal(must(os.ReadFile(path)), &suite))
			// With no feature set given, manifestlint accepts what any of them does.
			if strings.Contains(" "+strings.Join(suite.FeatureGates, " "), " -") {
				continue
			}
			for _, test := range suite.Tests.OnCreate {
				input := fmt.Sprintf("%s: %s", filepath.Base(path), test.Name)
				results = append(results, result{group: group, input: input, upstream: test.ExpectedError, ours: p.checkObject(test.Initial)})
			}
		}
	}
	return results
}

// checkObject returns the first error in an object's schema or values, or "". Upstream's tests leave out the name.
func (p *product) checkObject(text string) string {
	root := decode[object](must(yaml.YAMLToJSON([]byte(text))))
	if root["metadata"] == nil {
		root["metadata"] = object{"name": "cluster"}
	}
	path := filepath.Join(p.scratch, "object.yaml")
	must(0, os.WriteFile(path, must(yaml.Marshal(root)), 0o600))
	return firstError(p.check(path), []string{"schema-violation", "invalid-value"})
}
