package dryrun

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint/input"
)

const installConfig = `apiVersion: v1
baseDomain: example.com
controlPlane:
  replicas: 2
platform:
  vsphere:
    vcenters:
    - {server: one.example.com, password: HUSH}
    failureDomains:
    - server: one.example.com
    - server: two.example.com
      topology:
        networks: [red, green]
`

const agentConfig = `apiVersion: v1beta1
kind: AgentConfig
hosts:
- hostname: a
  role: boss
`

func loadFolder(t *testing.T) *input.Input {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"install-config.yaml": installConfig, "agent-config.yaml": agentConfig} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var loader input.Loader
	return loader.Load(input.Find([]string{dir}, input.FindOptions{})[0], "", input.KeepAll).SplitConfigs()[0]
}

func TestEachRejectionIsPutAtItsLine(t *testing.T) {
	const chain = `failed to fetch Master Machines: failed to load asset "Install Config": failed to create install config: `
	folder := loadFolder(t)
	for text, want := range map[string][]string{
		`invalid "install-config.yaml" file: [baseDomain: Invalid value: "a: b, c": bad, really, ControlPlane.Replicas: Invalid value: 2: even]`: {
			`install-config.yaml:2 the installer rejects baseDomain ("a: b, c"): bad, really`,
			`install-config.yaml:4 the installer rejects ControlPlane.Replicas ("2"): even`,
		},
		`platform.vsphere.failureDomains.server: Invalid value: "two.example.com": server does not exist in vcenters`: {
			`install-config.yaml:11 the installer rejects platform.vsphere.failureDomains.server ("two.example.com"): server does not exist in vcenters`,
		},
		`platform.vsphere.failureDomains[1].topology.networks: Duplicate value: "green"`: {
			`install-config.yaml:13 the installer rejects platform.vsphere.failureDomains[1].topology.networks ("green"): duplicate value`,
		},
		`platform.vsphere.vcenters: Invalid value: []vsphere.VCenter{{Server:"a}: ", Other:"HUSH-too"}}: too few`: {
			`install-config.yaml:8 the installer rejects platform.vsphere.vcenters: too few`,
		},
		`controlPlane.fencing.credentials: Required value: two are needed`: {
			`install-config.yaml:4 the installer rejects controlPlane.fencing.credentials: two are needed`,
		},
		`Hosts[0].Role: Unsupported value: "boss": supported values: "master", "worker"`: {
			`agent-config.yaml:5 the installer rejects Hosts[0].Role ("boss"): supported values: "master", "worker"`,
		},
		`no network is called "red"`:          {`install-config.yaml:13 the installer rejects the config: no network is called "red"`},
		`json: unknown field "topology"`:      {`install-config.yaml:12 the installer rejects the key "topology", which it does not know`},
		`json: unknown field "password:HUSH"`: {`install-config.yaml:1 the installer rejects the config: json: an unknown field`},
	} {
		var got []string
		for _, candidates := range findingsIn(chain+text, folder) {
			got = append(got, fmt.Sprintf("%s:%d %s", filepath.Base(candidates[0].File), candidates[0].Line, candidates[0].Message))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}
