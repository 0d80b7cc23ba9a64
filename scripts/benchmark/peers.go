package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/input"
)

// A schemaPeer is another program that holds objects against schemas.
type schemaPeer struct {
	name string
	args []string
	// finished matches its output if it has judged the input. Its exit code cannot tell, since each has false alarms.
	finished *regexp.Regexp
}

func (p schemaPeer) validate(input string) {
	output, err := exec.Command(p.name, slices.Concat(p.args, []string{input})...).CombinedOutput()
	if !p.finished.Match(output) {
		panic(fmt.Sprintf("%s: %v\n%.2000s", p.name, err, output))
	}
}

// findSchemaPeers gives those that are on PATH the built-in schemas of the sample's kinds.
func findSchemaPeers(dir, sample string) []schemaPeer {
	writeSchemas(dir, sample)
	return slices.DeleteFunc([]schemaPeer{
		{
			"kubeconform",
			[]string{"-summary", "-ignore-missing-schemas", "-schema-location", dir + "/json/{{.Group}}_{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"},
			regexp.MustCompile(`Valid: [1-9]`),
		},
		{"kubectl-validate", []string{"--version", "1.30", "--local-crds", dir + "/crds"}, regexp.MustCompile(`inframachine.*OK`)},
	}, func(peer schemaPeer) bool {
		_, err := exec.LookPath(peer.name)
		return err != nil
	})
}

const crdFormat = `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "%[1]ss.%[2]s"},
"spec": {"group": %[2]q, "names": {"kind": %[3]q, "plural": "%[1]ss"}, "scope": "Namespaced",
"versions": [{"name": %[4]q, "served": true, "storage": true, "schema": {"openAPIV3Schema": %[5]s}}]}}`

func writeSchemas(dir, sample string) {
	archive := must(zip.OpenReader("lint/schema/builtin/schemas.zip"))
	defer func() { check(archive.Close()) }()
	check(os.MkdirAll(dir+"/json", 0o755))
	check(os.MkdirAll(dir+"/crds", 0o755))
	var loader input.Loader
	for _, object := range loader.Load(input.Find([]string{sample}, nil)[0], "", input.KeepAll).Objects {
		apiVersion := object.Root.Key("apiVersion").Text()
		group, version := strings.TrimSuffix(apiVersion, "/"+path.Base(apiVersion)), path.Base(apiVersion)
		stored, err := fs.ReadFile(archive, path.Join(object.Group, object.Kind, version+".json"))
		if err != nil {
			continue
		}
		var read structural.Structural
		check(json.Unmarshal(stored, &read))
		if _, hasStatus := read.Properties["status"]; !hasStatus {
			read.Properties["status"] = structural.Structural{
				Generic: structural.Generic{Type: "object"}, Extensions: structural.Extensions{XPreserveUnknownFields: true},
			}
		}
		schema := must(json.Marshal(read.ToKubeOpenAPI()))
		lower := strings.ToLower(object.Kind)
		name := group + "_" + lower + "_" + version + ".json"
		check(os.WriteFile(filepath.Join(dir, "json", name), schema, 0o644))
		// kubectl-validate has Kubernetes' own kinds built in.
		if object.Group != "" && !strings.HasSuffix(object.Group, ".k8s.io") {
			crd := fmt.Sprintf(crdFormat, lower, group, object.Kind, version, schema)
			check(os.WriteFile(filepath.Join(dir, "crds", name), []byte(crd), 0o644))
		}
	}
}
