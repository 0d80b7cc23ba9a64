package input

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file reads the installer's state file. That also holds every key and password, which are not decoded.

const stateIsEmpty = `nothing to check: this state file contains no manifests; it is from before "create manifests", or from the agent-based installer`

// The keys of the state file are the Go types of the installer's assets.
var (
	// lastAssets are written after all the machines, so a state file that has both has a whole generation.
	lastAssets = []string{"*manifests.Manifests", "*manifests.Openshift"}
	// manifestAssets are all those that hold manifests.
	manifestAssets = append([]string{
		"*machines.Master", "*machines.Arbiter", "*machines.Worker", "*machines.ClusterAPI", "*clusterapi.Cluster",
	}, lastAssets...)
)

// mayHoldManifestAssets is a quick test of whether a state file has manifests, or is too damaged to tell.
func mayHoldManifestAssets(file fileRef) bool {
	data, problem := file.read(false)
	if problem != nil {
		return true
	}
	data = manifest.ToUTF8(data)
	return bytes.Contains(data, []byte(`"`+lastAssets[0]+`"`)) || !json.Valid(data)
}

// manifestsInState returns the manifests of a state file. There are none if the installer had not written them all.
func manifestsInState(file fileRef) ([]sourceFile, *manifest.Problem) {
	assets, problem := readAssets(file)
	if problem != nil {
		return nil, problem
	}
	for _, name := range lastAssets {
		if assets[name] == nil {
			return nil, nil
		}
	}
	var manifests []sourceFile
	for _, candidate := range filesInAssets(file, assets) {
		if isManifestDir(path.Dir(candidate.packed.name)) {
			manifests = append(manifests, candidate)
		}
	}
	return manifests, nil
}

func readAssets(file fileRef) (map[string]json.RawMessage, *manifest.Problem) {
	const mayBePipe = true // the user may have named one
	data, problem := file.read(mayBePipe)
	if problem != nil {
		return nil, problem
	}
	data = manifest.ToUTF8(data)
	if problem := manifest.CheckJSONObject(data); problem != nil {
		problem.Message = "cannot read the installer's state file: " + problem.Message
		return nil, problem
	}
	var assets map[string]json.RawMessage
	_ = json.Unmarshal(data, &assets) // it is an object
	return assets, nil
}

func filesInAssets(state fileRef, assets map[string]json.RawMessage) []sourceFile {
	// After a later command, one file can be in two assets.
	byName := map[string]*packedFile{}
	for _, name := range manifestAssets {
		var asset any
		_ = json.Unmarshal(assets[name], &asset) // an asset that is absent has no files
		for _, file := range filesInAsset(asset) {
			if byName[file.name] == nil {
				byName[file.name] = file
			}
		}
	}
	var files []sourceFile
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		files = append(files, packedIn(state, name, byName[name]))
	}
	return files
}

// filesInAsset finds each file of an asset, which is saved as {Filename, Data}, with the data in base64.
func filesInAsset(asset any) []*packedFile {
	var found []*packedFile
	switch asset := asset.(type) {
	case []any:
		for _, item := range asset {
			found = append(found, filesInAsset(item)...)
		}
	case map[string]any:
		if name, isFile := asset["Filename"].(string); isFile {
			encoded, _ := asset["Data"].(string) // it is null for an empty file
			data, err := base64.StdEncoding.DecodeString(encoded)
			return []*packedFile{{name: path.Clean(strings.ReplaceAll(name, `\`, "/")), data: data, err: err}}
		}
		for _, key := range slices.Sorted(maps.Keys(asset)) {
			found = append(found, filesInAsset(asset[key])...)
		}
	}
	return found
}

// MachinesInState returns the machine objects as the installer wrote them, from the state file in an install directory.
// It returns nothing if there is no readable state file.
func MachinesInState(dir string) []*manifest.Object {
	state, found := refOnDisk(dir).regularFile(stateName)
	if !found {
		return nil
	}
	assets, _ := readAssets(state) // a damaged file has no objects to compare with
	var machines []*manifest.Object
	for _, file := range filesInAssets(state, assets) {
		objects, _ := manifest.Parse(file.path, file.packed.data)
		for _, object := range objects {
			if object.InMachineGroup() {
				machines = append(machines, object)
			}
		}
	}
	return machines
}
