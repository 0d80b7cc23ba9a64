package input

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// MachinesInState returns the machine objects as the installer wrote them, from the state file in an install directory.
// It returns nothing if there is no readable state file. The file also holds private keys, which are not decoded.
func MachinesInState(dir string) []*manifest.Object {
	file, found := refOnDisk(dir).regularFile(stateName)
	if !found {
		return nil
	}
	data, problem := file.read(false)
	if problem != nil {
		return nil
	}
	var assets map[string]any
	if err := json.Unmarshal(manifest.ToUTF8(data), &assets); err != nil {
		return nil
	}
	// These are the types of pkg/asset/machines/master.go and clusterapi.go.
	return append(machinesInAsset(assets["*machines.Master"]), machinesInAsset(assets["*machines.ClusterAPI"])...)
}

// machinesInAsset finds each file of an asset, which is saved as {Filename, Data}, and parses those that describe machines.
func machinesInAsset(asset any) []*manifest.Object {
	var found []*manifest.Object
	switch asset := asset.(type) {
	case []any:
		for _, item := range asset {
			found = append(found, machinesInAsset(item)...)
		}
	case map[string]any:
		if encoded, isFile := asset["Data"].(string); isFile {
			return machinesInFile(encoded)
		}
		for _, key := range slices.Sorted(maps.Keys(asset)) {
			found = append(found, machinesInAsset(asset[key])...)
		}
	}
	return found
}

// machinesInFile returns the machine objects of a file that is encoded in base64.
func machinesInFile(encoded string) []*manifest.Object {
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil
	}
	objects, _ := manifest.Parse(stateName+".yaml", data) // a file that does not parse has no objects to compare with
	var machines []*manifest.Object
	for _, object := range objects {
		if object.InMachineGroup() {
			machines = append(machines, object)
		}
	}
	return machines
}
