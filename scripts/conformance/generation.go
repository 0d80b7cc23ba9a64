package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// An object is a decoded YAML map.
type object = map[string]any

// A generation has the text of each file of an install directory, by path.
type generation map[string][]byte

// Parts of the names of the files that are read or edited.
const (
	setFile            = "worker-machineset-0"
	masterFiles        = "master-machines-"
	cpmsFile           = "control-plane-machine-set"
	infrastructureFile = "cluster-infrastructure-02"
)

// specPaths lead to the provider spec of each kind.
var specPaths = map[string][]string{
	"Machine":                {"spec", "providerSpec", "value"},
	"MachineSet":             {"spec", "template", "spec", "providerSpec", "value"},
	"ControlPlaneMachineSet": {"spec", "template", "machines_v1beta1_machine_openshift_io", "spec", "providerSpec", "value"},
}

func readGeneration(dir string) generation {
	g := generation{}
	must(0, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			g[must(filepath.Rel(dir, path))], err = os.ReadFile(path)
		}
		return err
	}))
	return g
}

func (g generation) write(dir string) {
	for path, text := range g {
		must(0, os.MkdirAll(filepath.Join(dir, filepath.Dir(path)), 0o700))
		must(0, os.WriteFile(filepath.Join(dir, path), text, 0o600))
	}
}

// paths returns the sorted paths that contain a text.
func (g generation) paths(part string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(g)), func(path string) bool { return !strings.Contains(path, part) })
}

// asJSON returns each such file as the API server would store it, which is with its keys sorted.
func (g generation) asJSON(part string) [][]byte {
	var documents [][]byte
	for _, path := range g.paths(part) {
		documents = append(documents, must(yaml.YAMLToJSON(g[path])))
	}
	return documents
}

// editSpecs returns a copy in which the provider spec of each file whose path contains one of the texts has been edited.
func (g generation) editSpecs(parts []string, edit func(spec object)) generation {
	edited := maps.Clone(g)
	for _, part := range parts {
		for _, path := range g.paths(part) {
			root := decode[object](must(yaml.YAMLToJSON(g[path])))
			edit(specOf(root))
			edited[path] = must(yaml.Marshal(root))
		}
	}
	return edited
}

func specOf(root object) object {
	spec := root
	for _, key := range specPaths[root["kind"].(string)] {
		spec = spec[key].(object)
	}
	return spec
}

func decode[T any](text []byte) T {
	var value T
	must(0, json.Unmarshal(text, &value))
	return value
}
