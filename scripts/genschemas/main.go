// Genschemas writes the built-in schemas, from pinned modules. It keeps the facts of each API, and
// none of its prose or CEL. Run it from the repository's root:
//
//	go run ./scripts/genschemas
package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const outDir = "lint/schema/builtin"

type module struct {
	path, version string
	// crds are globs, from the module's root.
	crds []string
}

var bases = []string{"config/crd/bases/*.yaml"}

var openshiftAPI = module{"github.com/openshift/api", "v0.0.0-20260724095150-18550f1a6d13", []string{"*/*/zz_generated.crd-manifests/*.yaml"}}

var modules = []module{
	openshiftAPI,
	{"github.com/openshift/cluster-autoscaler-operator", "v0.0.1-0.20260608074635-5c8643284941", []string{"install/*autoscaler.crd.yaml"}},
	{"sigs.k8s.io/cluster-api", "v1.13.4", []string{"config/crd/bases/cluster.x-k8s.io_*.yaml"}},
	{"sigs.k8s.io/cluster-api-provider-aws/v2", "v2.12.1", []string{"config/crd/bases/infrastructure.*.yaml"}},
	{"sigs.k8s.io/cluster-api-provider-gcp", "v1.12.0", bases},
	{"sigs.k8s.io/cluster-api-provider-ibmcloud", "v0.13.1", bases},
	{"sigs.k8s.io/cluster-api-provider-openstack", "v0.14.6", bases},
	{"sigs.k8s.io/cluster-api-provider-vsphere", "v1.14.0", []string{"config/default/crd/bases/*.yaml"}},
	{"github.com/nutanix-cloud-native/cluster-api-provider-nutanix", "v1.10.3", bases},
}

// An object is a part of a schema, as JSON has it.
type object = map[string]any

// A kind is one entry of the index, which package schema reads.
type kind struct {
	Group, Name, Source string
	Namespaced          bool `json:",omitempty"`
	Versions            []string

	schemas map[string]object
}

type catalogue map[string]*kind

// add merges the schema with any other variant of the same version.
func (c catalogue) add(entry kind, version string, schema object) {
	key := path.Join(entry.Group, entry.Name)
	if c[key] == nil {
		entry.schemas = map[string]object{}
		c[key] = &entry
	}
	if variant := c[key].schemas[version]; variant != nil {
		schema = union(variant, schema)
	}
	c[key].schemas[version] = schema
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	kinds := catalogue{}
	notice := "schemas.zip holds facts of the APIs in these modules:\n\n"
	var licence []byte
	for _, from := range modules {
		dir, err := from.download()
		if err != nil {
			return err
		}
		if licence, err = os.ReadFile(filepath.Join(dir, "LICENSE")); err != nil {
			return err
		}
		if !bytes.Contains(licence, []byte("Apache License")) {
			return fmt.Errorf("%s has another licence than the notice gives", from.path)
		}
		notice += "  " + from.path + " " + from.version + "\n"
		if err := kinds.addCRDs(from, dir); err != nil {
			return err
		}
		if from.path == openshiftAPI.path {
			if err := kinds.addGoTypes(dir); err != nil {
				return err
			}
		}
	}
	packed, err := kinds.pack()
	if err != nil {
		return err
	}
	notice += "\nEach is under this licence:\n\n" + string(licence)
	return errors.Join(
		os.WriteFile(filepath.Join(outDir, "schemas.zip"), packed, 0o644),
		os.WriteFile(filepath.Join(outDir, "NOTICE"), []byte(notice), 0o644))
}

func (m module) download() (dir string, err error) {
	command := exec.Command("go", "mod", "download", "-json", m.path+"@"+m.version)
	command.Dir = os.TempDir() // outside the module, so that go.sum is left alone
	answer, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", m.path, err, answer)
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal(answer, &downloaded)
	return downloaded.Dir, err
}

// release names the module for a message: by its tag, or else by the month of its commit.
func (m module) release() string {
	name := path.Base(strings.TrimSuffix(m.path, "/v2"))
	if strings.HasPrefix(m.path, "github.com/openshift/") {
		name = "openshift/" + name
	}
	if _, stamp, isUntagged := strings.Cut(m.version, "-"); isUntagged {
		stamp = strings.TrimPrefix(stamp, "0.")
		return fmt.Sprintf("%s of %s-%s", name, stamp[:4], stamp[4:6])
	}
	return name + " " + m.version
}

// pack gives each version a file of its own, so that it is unpacked only if it is met.
func (c catalogue) pack() ([]byte, error) {
	files := object{}
	var index []*kind
	for _, key := range slices.Sorted(maps.Keys(c)) {
		c[key].Versions = slices.Sorted(maps.Keys(c[key].schemas))
		index = append(index, c[key])
		for version, schema := range c[key].schemas {
			converted, err := asStructural(schema)
			if err != nil {
				return nil, fmt.Errorf("%s %s: %w", key, version, err)
			}
			files[path.Join(key, version)+".json"] = converted
		}
	}
	files["index.json"] = index

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		if err != nil {
			return nil, err
		}
		if err := json.NewEncoder(file).Encode(files[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
