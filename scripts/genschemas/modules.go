package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/release"
)

// A source is a Go module that defines some APIs, with the version that each release has of it.
type source struct {
	path string
	// crdGlob matches the module's CRD files, relative to its root. Several patterns are separated by spaces.
	crdGlob string
	// pins has a version of the module for each release. A release with no entry has the same one as the next.
	pins map[string]string
	// mayLagFrom is the first release that may have shipped a later version than its pin. It is empty if any release may have.
	mayLagFrom string
}

// A module is one version of a source.
type module struct {
	*source
	version string
	// releases are those that have this version.
	releases release.Set
}

// modules returns each pinned version of the source, the newest first.
func (s *source) modules() ([]module, error) {
	var modules []module
	for _, version := range slices.Backward(release.Supported) {
		if pin, isPinned := s.pins[version.String()]; isPinned {
			modules = append(modules, module{source: s, version: pin})
		}
		if len(modules) == 0 {
			return nil, fmt.Errorf("%s has no pin for %s", s.path, version)
		}
		modules[len(modules)-1].releases |= version.Set()
	}
	if len(modules) != len(s.pins) {
		return nil, fmt.Errorf("%s has a pin for a release that is not in release.Supported", s.path)
	}
	return modules, nil
}

// download fetches the module into the module cache, and returns its directory.
func (m module) download() (string, error) {
	command := exec.Command("go", "mod", "download", "-json", m.path+"@"+m.version)
	command.Dir = os.TempDir() // outside our module, so that go.sum is not changed
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", m.path, err, output)
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal(output, &downloaded)
	return downloaded.Dir, err
}

// readLicence returns the licence of the module in dir. It fails unless that is the Apache licence, as the notice says.
func (m module) readLicence(dir string) (string, error) {
	data, err := os.ReadFile(filepath.Join(dir, "LICENSE"))
	if err != nil {
		return "", err
	}
	licence := string(data)
	if !strings.Contains(licence, "Apache License") {
		return "", fmt.Errorf("%s has another licence than the notice gives", m.path)
	}
	return licence, nil
}
