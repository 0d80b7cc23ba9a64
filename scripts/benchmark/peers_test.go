package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// Without schemas, kubeconform skips every object, and the benchmark cannot compare with it.
func TestPeersGetTheSchemasOfTheSample(t *testing.T) {
	dir := t.TempDir()
	writeSchemas(dir, "../../fixtures/series/fixed/01")
	for _, name := range []string{"json/machine.openshift.io_machine_v1beta1.json", "crds/machine.openshift.io_machine_v1beta1.json"} {
		written, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Contains(written, []byte(`"providerSpec"`)) {
			t.Errorf("%s does not describe a Machine's providerSpec", name)
		}
	}
}
