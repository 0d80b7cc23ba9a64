// Genconfigschema writes the fields of the install-config, from the CRD that each release has in a clone of the installer.
// It keeps their names, types and enum values, and none of their descriptions. Run it from the repository's root:
//
//	go run ./scripts/genconfigschema PATH_OF_CLONE
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"

	"sigs.k8s.io/yaml"
)

const (
	crdPath = "data/data/install.openshift.io_installconfigs.yaml"
	outPath = "lint/configschema/install-config.txt"
)

// pins has a commit of the installer for each supported release, the oldest first.
var pins = []struct{ release, commit string }{
	{release: "4.16", commit: "be146164f7"},
	{release: "4.17", commit: "5faddcb597"},
	{release: "4.18", commit: "51e11f8401"},
	{release: "4.19", commit: "0bb70962d3^"},
	{release: "4.20", commit: "5f4e6cdd11"},
	{release: "4.21", commit: "6285755d19"},
	{release: "4.22", commit: "20cdcf6027^"},
	{release: "5.0", commit: "5f2b0d3dc3"},
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: genconfigschema PATH_OF_CLONE")
	}
	fields := fieldTable{}
	for _, pin := range pins {
		root, err := readSchema(os.Args[1], pin.commit)
		if err != nil {
			log.Fatalf("%s: %v", pin.release, err)
		}
		fields.addChildren("", root, pin.release)
	}
	if err := os.WriteFile(outPath, []byte(fields.text()), 0o644); err != nil {
		log.Fatal(err)
	}
}

// A schema is the part of an OpenAPI schema that is kept.
type schema struct {
	Type                 string             `json:"type"`
	Enum                 []string           `json:"enum"`
	Properties           map[string]*schema `json:"properties"`
	AdditionalProperties *schema            `json:"additionalProperties"`
	Items                *schema            `json:"items"`
}

func readSchema(clone, commit string) (*schema, error) {
	git := exec.Command("git", "-C", clone, "show", commit+":"+crdPath)
	git.Stderr = os.Stderr
	text, err := git.Output()
	if err != nil {
		return nil, err
	}
	var crd struct {
		Spec struct {
			Versions []struct {
				Schema struct{ OpenAPIV3Schema *schema }
			}
		}
	}
	if err := yaml.Unmarshal(text, &crd); err != nil {
		return nil, err
	}
	if len(crd.Spec.Versions) != 1 {
		return nil, fmt.Errorf("the CRD has %d versions, and one was expected", len(crd.Spec.Versions))
	}
	return crd.Spec.Versions[0].Schema.OpenAPIV3Schema, nil
}
