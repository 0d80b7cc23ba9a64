package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/schema"
)

const shellMethod = "shell method"

// A peer is another program that does a part of manifestlint's work.
type peer struct {
	name string
	args []string
	// validated is set for a peer that checks schemas, and matches its output if it has done so. Its exit
	// code cannot tell, since each has false alarms. The other peers compare zones, in one generation at a time.
	validated *regexp.Regexp
}

// findPeers returns those that are on PATH. It writes the built-in schemas of the sample's kinds to dir, for those that need them.
func findPeers(dir, sample string) []peer {
	writeSchemas(dir, sample)
	schemaFiles := dir + "/json/{{.Group}}_{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"
	all := []peer{
		{name: shellMethod, args: []string{"bash", *scriptFlag}},
		{name: "conftest", args: []string{"conftest", "test", "--combine", "--policy", *policyFlag}},
		{
			name:      "kubeconform",
			args:      []string{"kubeconform", "-summary", "-ignore-missing-schemas", "-schema-location", schemaFiles},
			validated: regexp.MustCompile(`Valid: [1-9]`),
		},
		{
			name:      "kubectl-validate",
			args:      []string{"kubectl-validate", "--version", "1.30", "--local-crds", dir + "/crds"},
			validated: regexp.MustCompile(`inframachine.*OK`),
		},
	}
	var found []peer
	for _, p := range all {
		if _, err := exec.LookPath(p.args[0]); err == nil {
			found = append(found, p)
		}
	}
	return found
}

func (p peer) commandsFor(work workload) commands {
	if p.validated != nil {
		return commands{{args: append(slices.Clip(p.args), work.path), finished: p.validated}}
	}
	var all commands
	for _, generation := range work.generations {
		all = append(all, command{args: append(slices.Clip(p.args), generation), exitCode: work.exitCode})
	}
	return all
}

const crdFormat = `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "%[1]ss.%[2]s"},
"spec": {"group": %[2]q, "names": {"kind": %[3]q, "plural": "%[1]ss"}, "scope": "Namespaced",
"versions": [{"name": %[4]q, "served": true, "storage": true, "schema": {"openAPIV3Schema": %[5]s}}]}}`

// writeSchemas writes the built-in schema of each kind in a sample, both as JSON Schema and as a CRD.
func writeSchemas(dir, sample string) {
	check(os.MkdirAll(dir+"/json", 0o755))
	check(os.MkdirAll(dir+"/crds", 0o755))
	var loader input.Loader
	for _, object := range loader.Load(input.Find([]string{sample}, input.FindOptions{})[0], "", input.KeepAll).Objects {
		apiVersion := object.Root.Key("apiVersion").Text()
		version := path.Base(apiVersion)
		group := strings.TrimSuffix(apiVersion, "/"+version)
		builtin := schema.Builtin().NewestSchema(object)
		if builtin == nil {
			continue
		}
		read := builtin.DeepCopy()
		if _, hasStatus := read.Properties["status"]; !hasStatus {
			read.Properties["status"] = structural.Structural{
				Generic: structural.Generic{Type: "object"}, Extensions: structural.Extensions{XPreserveUnknownFields: true},
			}
		}
		openAPI := must(json.Marshal(read.ToKubeOpenAPI()))
		lower := strings.ToLower(object.Kind)
		name := group + "_" + lower + "_" + version + ".json"
		check(os.WriteFile(filepath.Join(dir, "json", name), openAPI, 0o644))
		// kubectl-validate has Kubernetes' own kinds built in.
		if object.Group != "" && !strings.HasSuffix(object.Group, ".k8s.io") {
			crd := fmt.Sprintf(crdFormat, lower, group, object.Kind, version, openAPI)
			check(os.WriteFile(filepath.Join(dir, "crds", name), []byte(crd), 0o644))
		}
	}
}
