package rules_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/linttest"
)

// This file fuzzes the readers that need a directory around their file.

// fuzzFile checks a directory with one of its files replaced by each input.
func fuzzFile(f *testing.F, files linttest.Tree, name string) {
	f.Helper()
	dir := files.WriteInto(f.TempDir())
	f.Fuzz(func(t *testing.T, text string) {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		for _, finding := range checkBadInput(t, dir).Findings {
			if finding.Message == "" || finding.Subject == "" {
				t.Errorf("a finding lacks its message or its subject: %+v", finding)
			}
		}
	})
}

// addFilesOfCases adds as seeds the files whose names have a suffix, from the cases of some rules.
func addFilesOfCases(f *testing.F, suffix string, ruleIDs ...string) {
	f.Helper()
	for _, id := range ruleIDs {
		for _, c := range linttest.ReadCases(fixtures + "/cases/" + id + ".yaml") {
			for _, name := range slices.Sorted(maps.Keys(c.Files)) {
				if strings.HasSuffix(name, suffix) {
					f.Add(c.Files[name])
				}
			}
		}
	}
}

func smallGeneration() linttest.Tree {
	return linttest.Case{From: "generations/aws-single-node", Remove: "^cluster-api/"}.Build(fixtures)
}

func FuzzAddedManifest(f *testing.F) {
	addFilesOfCases(f, "mine.yaml", "machineconfig-contents", "machineconfig-storage", "network-setting", "operator-setting", "dangling-reference")
	fuzzFile(f, smallGeneration(), "openshift/mine.yaml")
}

func FuzzInstallConfig(f *testing.F) {
	addFilesOfCases(f, "install-config.yaml", "config-invalid", "config-network", "known-installer-bug")
	fuzzFile(f, linttest.Tree{}, "install-config.yaml")
}

func FuzzAgentConfig(f *testing.F) {
	files := linttest.ReadCases(fixtures + "/cases/agent-config-invalid.yaml")[0].Build(fixtures)
	addFilesOfCases(f, "agent-config.yaml", "agent-config-invalid")
	fuzzFile(f, files, "agent-config.yaml")
}

// packedSeed has one file of each sort, since the fuzzer makes little progress on a whole generation.
var packedSeed = linttest.Tree{
	"manifests/a.yaml":              "{apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster}}",
	"openshift/a.yaml":              "{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: default}}",
	"bootstrap/usr/local/bin/a.sh":  "#!/bin/bash\n. /usr/local/bin/b.sh\n",
	"bootstrap/opt/openshift/a.crt": "-----BEGIN CERTIFICATE-----\nYQ==\n-----END CERTIFICATE-----\n",
	"units/a.service":               "[Service]\nExecStart=/usr/local/bin/a.sh\n",
}

func FuzzIgnition(f *testing.F) {
	f.Add(packedSeed.Packed()["bootstrap.ign"])
	f.Add(`{"ignition": {"version": "3.2.0"}, "storage": {"files": [{"path": "/a.sh", "contents": {"source": "data:,if%20a;then%20b;fi"}}]}}`)
	fuzzFile(f, linttest.Tree{}, "bootstrap.ign")
}

func FuzzStateFile(f *testing.F) {
	const name = ".openshift_install_state.json"
	f.Add(packedSeed.InStateOnly()[name])
	fuzzFile(f, linttest.Tree{}, name)
}
