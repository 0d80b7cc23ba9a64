package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// A module is a pinned Go module that defines some APIs.
type module struct {
	path    string
	version string
	// crdGlob matches the module's CRD files, relative to its root.
	crdGlob string
}

const kubebuilderCRDs = "config/crd/bases/*.yaml"

var openshiftAPI = module{
	path:    "github.com/openshift/api",
	version: "v0.0.0-20260724095150-18550f1a6d13",
	crdGlob: "*/*/zz_generated.crd-manifests/*.yaml",
}

var modules = []module{
	openshiftAPI,
	{
		path:    "github.com/openshift/cluster-autoscaler-operator",
		version: "v0.0.1-0.20260608074635-5c8643284941",
		crdGlob: "install/*autoscaler.crd.yaml",
	},
	{path: "sigs.k8s.io/cluster-api", version: "v1.13.4", crdGlob: "config/crd/bases/cluster.x-k8s.io_*.yaml"},
	{path: "sigs.k8s.io/cluster-api-provider-aws/v2", version: "v2.12.1", crdGlob: "config/crd/bases/infrastructure.*.yaml"},
	{path: "sigs.k8s.io/cluster-api-provider-gcp", version: "v1.12.0", crdGlob: kubebuilderCRDs},
	{path: "sigs.k8s.io/cluster-api-provider-ibmcloud", version: "v0.13.1", crdGlob: kubebuilderCRDs},
	{path: "sigs.k8s.io/cluster-api-provider-openstack", version: "v0.14.6", crdGlob: kubebuilderCRDs},
	{path: "sigs.k8s.io/cluster-api-provider-vsphere", version: "v1.14.0", crdGlob: "config/default/crd/bases/*.yaml"},
	{path: "github.com/nutanix-cloud-native/cluster-api-provider-nutanix", version: "v1.10.3", crdGlob: kubebuilderCRDs},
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

// displayName returns the module's name for messages, with its tag, or else with the month of its commit.
func (m module) displayName() string {
	name := path.Base(strings.TrimSuffix(m.path, "/v2"))
	if strings.HasPrefix(m.path, "github.com/openshift/") {
		name = "openshift/" + name
	}
	_, timestamp, isPseudoVersion := strings.Cut(m.version, "-")
	if !isPseudoVersion {
		return name + " " + m.version
	}
	timestamp = strings.TrimPrefix(timestamp, "0.")
	return fmt.Sprintf("%s of %s-%s", name, timestamp[:4], timestamp[4:6])
}
