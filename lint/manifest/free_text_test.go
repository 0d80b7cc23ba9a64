package manifest

import (
	"fmt"
	"strings"
	"testing"
)

func objectOf(apiVersion, kind, rest string) *Object {
	text := fmt.Sprintf("{apiVersion: %s, kind: %s, %s}", apiVersion, kind, rest)
	return must(Parse("o.yaml", []byte(text)))[0]
}

// In these objects, HUSH marks each value that must be hidden. Every other value must be shown.
var objectsWithFreeText = []*Object{
	objectOf("v1", "ConfigMap", "metadata: {name: mine, labels: {a: b}}, data: {a: HUSH, port: 6443, on: true}, binaryData: {b: HUSH}"),
	objectOf("v1", "ConfigMap", "metadata: {name: cloud-provider-config, annotations: {a: HUSH}}, data: {config: \"a\\nb\"}"),
	objectOf("v1", "Secret", "metadata: {name: mine}, type: Opaque, stringdata: {a: HUSH}"),
	objectOf("machineconfiguration.openshift.io/v1", "MachineConfig", `metadata: {name: 99-worker-mine}, spec: {
		kernelType: realtime,
		kernelArguments: [nosmt, "hugepagesz=1G hugepages=4", psi=0, "console=ttyS0,115200", rd.iscsi.pass=HUSH, mine=HUSH, HUSH, "quiet a=HUSH"],
		config: {
			ignition: {version: 3.2.0, config: {merge: [{source: "https://example.com/HUSH", httpHeaders: [{name: X-A, value: HUSH}]}]}},
			systemd: {units: [{name: a.service, enabled: true, contents: HUSH, dropins: [{name: a.conf, contnets: HUSH}]}]},
			storage: {files: [{path: /etc/a, mode: 420, contents: {verification: {hash: HUSH}}, append: [{source: HUSH}]}]}}}`),
	objectOf("operators.coreos.com/v1alpha1", "Subscription", `metadata: {name: a, annotations: {note: HUSH}},
		spec: {channel: stable-4.18, source: redhat-operators, config: {env: [{name: A, value: HUSH}]}}`),
	objectOf("operator.openshift.io/v1", "IngressController", `spec: {domain: apps.example.com, replicas: 1000000,
		unsupportedConfigOverrides: {a: HUSH}, pasword: HUSH, adminPwd: HUSH, note: "two\nHUSH", json: '{"a": "HUSH"}'}`),
	objectOf("apps/v1", "Deployment", "spec: {template: {spec: {containers: [{image: quay.io/a/b, args: [HUSH], command: [HUSH]}]}}}"),
	objectOf("example.com/v1", "Widget", "metadata: {name: a, labels: {a: HUSH}}, spec: {a: HUSH, name: HUSH, kind: HUSH, port: 80}"),
	objectOf("config.openshift.io/v1", "Unheard", "spec: {a: HUSH}"),
	objectOf("example.com/v1", "Role", "spec: {Statement: [{Action: s3:GetObject, Condition: {StringEquals: {id: HUSH}}}]}"),
}

func TestAValueIsHiddenByWhereASecretCanBe(t *testing.T) {
	for _, object := range objectsWithFreeText {
		for node := range nodesOf(object.Root) {
			want := strings.Contains(node.YAML(), "HUSH")
			if got := node.IsFreeText(); got != want {
				t.Errorf("%s: %s is free text: got %t, want %t", object, node.Path(), got, want)
			}
		}
	}
}

func TestNoFreeTextReachesEvidenceOrASourceLine(t *testing.T) {
	for _, object := range objectsWithFreeText {
		shown := object.PublishableYAML(nil)
		for node := range nodesOf(object.Root) {
			shown += node.SourceLine().Text + "\n"
		}
		if strings.Contains(shown, "HUSH") || !strings.Contains(shown, object.Kind) {
			t.Errorf("%s is shown as:\n%s", object, shown)
		}
	}
}
