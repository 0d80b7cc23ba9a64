package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// The fake installer has a GCP platform with the pool settings that $FAKE_SETTINGS names, none of which the product
// has heard of. It writes each as an annotation. A setting's name says what is wrong with it, if anything is.
var fakeTitles = map[string]string{
	"turbo":       "turbo <string>\n      Valid Values: \"\",\"Low\",\"Middle\",\"High\"",
	"sticky":      "sticky <string>\n      Valid Values: \"Low\",\"High\",\"Middle\"",
	"wrongInCAPI": "wrongInCAPI <boolean>",
	"level":       "level <integer>",
	"key":         "key <object>",
	"holedKey":    "holedKey <object>",
	"fatalKey":    "fatalKey <object>",
	"lostKey":     "lostKey <object>",
}

func explainFakeSettings(path string) {
	var titles []string
	switch path {
	case "installconfig":
		titles = []string{"motto <string>", "platform <object> -required-"}
	case "installconfig.platform", "installconfig.controlPlane.platform":
		titles = []string{"gcp <object>"}
	case "installconfig.platform.gcp":
		titles = []string{"defaultMachinePlatform <object>", "region <string> -required-"}
	case "installconfig.controlPlane.platform.gcp":
		for name := range strings.FieldsSeq(os.Getenv("FAKE_SETTINGS")) {
			titles = append(titles, cmp.Or(fakeTitles[name], name+" <string>"))
		}
	default:
		titles = []string{"name <string>", "ring <string> -required-"}
	}
	fmt.Print("KIND:     InstallConfig\nVERSION:  v1\n\nRESOURCE: <object>\n  An object.\n\nFIELDS:\n")
	for _, title := range titles {
		fmt.Printf("    %s\n      A setting.\nIts second line.\n\n", title)
	}
}

type fakePools struct{ masters, workers, fallback *manifest.Node }

func applyFakeSettings(dir, text string) (exitCode int, log string) {
	config := must(manifest.ParseSettings("config", []byte(text)))
	pools := fakePools{
		masters:  config.Get("controlPlane.platform.gcp"),
		workers:  config.Get("compute[0].platform.gcp"),
		fallback: config.Get("platform.gcp.defaultMachinePlatform"),
	}
	for _, pool := range []*manifest.Node{pools.masters, pools.workers, pools.fallback} {
		if rejection := rejectionOf(config, pool); rejection != "" {
			return 3, "level=error msg=failed to create install config: " + rejection + "\n" + text
		}
		if panicsOn(pool) {
			return 2, "panic: no ring\n\ngoroutine 1 [running]:\n" +
				"github.com/openshift/installer/pkg/asset/machines.Key()\n\t/src/key.go:12 +0x1\nmain.main()\n\t/src/main.go:39 +0x1"
		}
	}
	if config.Key("featureGates").IsSet() {
		const gate = "apiVersion: config.openshift.io/v1\nkind: FeatureGate\nmetadata: {name: cluster}\n" +
			"spec: {featureSet: CustomNoUpgrade, customNoUpgrade: {enabled: [Novelty]}}\n"
		must(0, os.WriteFile(filepath.Join(dir, "openshift/99_feature-gate.yaml"), []byte(gate), 0o600))
	}
	for layer, pattern := range map[string]string{
		"capi":    "cluster-api/machines/10_inframachine*master*",
		"mapi":    "openshift/*master-machines*",
		"cpms":    "openshift/*control-plane-machine-set*",
		"workers": "openshift/*worker-machineset*",
		"other":   "manifests/cluster-scheduler*",
	} {
		annotations := map[string]string{}
		for name := range strings.FieldsSeq(os.Getenv("FAKE_SETTINGS")) {
			if value := pools.valueIn(layer, name); value != "" {
				annotations["example.com/"+name] = value
			}
		}
		if layer == "other" {
			annotations = map[string]string{"example.com/motto": config.Key("motto").Text()}
		}
		for _, path := range must(filepath.Glob(filepath.Join(dir, pattern))) {
			annotate(path, annotations, layer == "capi" && annotations["example.com/wrongInCAPI"] == "true")
		}
	}
	return 0, ""
}

// panicsOn reports whether a pool makes the installer panic. The setting "flaky" does so only the first time.
func panicsOn(pool *manifest.Node) bool {
	if pool.Key("flaky").IsSet() {
		if err := os.Mkdir(filepath.Join(os.Getenv("FAKE_TURNS"), "flaked"), 0o700); err == nil {
			return true
		}
	}
	return lacksRing(pool.Key("fatalKey"))
}

func lacksRing(key *manifest.Node) bool {
	return key.IsSet() && !key.Key("ring").IsSet()
}

// rejectionOf returns the installer's error for a pool, or "".
func rejectionOf(config, pool *manifest.Node) string {
	switch level := pool.Key("level").Text(); {
	case pool.Key("gated").IsSet() && !strings.Contains(config.Key("featureGates").YAML(), "Novelty=true"):
		return "gated: Forbidden: this field is protected by the Novelty feature gate which must be enabled"
	case !slices.Contains([]string{"", "1", "2"}, level):
		return fmt.Sprintf("level: Unsupported value: %s: supported values: \"1\", \"2\"", level)
	case pool.Key("picky").IsSet() && !strings.HasPrefix(pool.Key("picky").Text(), "just-"):
		return "picky: that will not do"
	case pool.Key("forWorkers").IsSet() && !slices.Equal(pool.Path(), config.Get("compute[0].platform.gcp").Path()):
		return "forWorkers: only supported on worker pools"
	case lacksRing(pool.Key("key")), lacksRing(pool.Key("holedKey")):
		return "ring: Required value"
	}
	return ""
}

func (p fakePools) valueIn(layer, name string) string {
	own := p.masters
	if layer == "workers" {
		own = p.workers
	}
	sources := []*manifest.Node{own, p.fallback}
	switch {
	case name == "inert", name == "notInCAPI" && layer == "capi", name == "lostKey" && layer == "cpms":
		return ""
	case name == "leaky":
		sources = []*manifest.Node{own, p.masters, p.fallback}
	case name == "weakDefault" && layer == "workers":
		sources = []*manifest.Node{own}
	case name == "strongDefault", name == "sticky" && own.Key(name).Text() == "Low" && p.fallback.Key(name).Text() == "Middle":
		sources = []*manifest.Node{p.fallback, own}
	}
	for _, source := range sources {
		value := source.Key(name)
		if !value.IsSet() {
			continue
		}
		switch {
		case name == "holedKey":
			return "rings/" + value.Key("ring").Text() + "/keys/" + value.Key("name").Text() + "/versions/1"
		case strings.HasSuffix(strings.ToLower(name), "key"):
			return "rings/" + cmp.Or(value.Key("ring").Text(), "usual") + "/keys/" + cmp.Or(value.Key("name").Text(), "usual")
		default:
			return value.Text()
		}
	}
	return ""
}

func annotate(path string, annotations map[string]string, changesType bool) {
	var object map[string]any
	must(0, yaml.Load(must(os.ReadFile(path)), &object))
	object["metadata"].(map[string]any)["annotations"] = annotations
	if changesType {
		object["spec"].(map[string]any)["instanceType"] = "n2-standard-64"
	}
	must(0, os.WriteFile(path, must(yaml.Dump(object)), 0o600))
}
