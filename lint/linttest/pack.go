package linttest

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// This file imitates the later commands of the installer. A real bootstrap.ign holds upstream's scripts and private keys, so there is no such fixture.

type ignitionFile struct {
	Path     string            `json:"path"`
	Mode     int               `json:"mode"`
	Contents map[string]string `json:"contents"`
}

type ignitionUnit struct {
	Name     string `json:"name"`
	Contents string `json:"contents"`
}

// Packed returns the directory as "create ignition-configs" leaves it, with manifests/ and openshift/ inside bootstrap.ign.
// A file bootstrap/PATH goes into that config as /PATH, and units/NAME as a unit.
func (files Tree) Packed() Tree {
	rest := Tree{}
	written := []ignitionFile{}
	units := []ignitionUnit{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		dir, below, _ := strings.Cut(name, "/")
		switch dir {
		case "manifests", "openshift":
			written = append(written, inIgnition("/opt/openshift/"+name, files[name]))
		case "bootstrap":
			written = append(written, inIgnition("/"+below, files[name]))
		case "units":
			units = append(units, ignitionUnit{Name: below, Contents: files[name]})
		default:
			rest[name] = files[name]
		}
	}
	rest["bootstrap.ign"] = string(must(json.Marshal(map[string]any{
		"ignition": map[string]string{"version": "3.2.0"},
		"storage":  map[string]any{"files": written},
		"systemd":  map[string]any{"units": units},
	})))
	return rest
}

func inIgnition(path, text string) ignitionFile {
	source := "data:text/plain;charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(text))
	file := ignitionFile{Path: path, Mode: 0o600, Contents: map[string]string{"source": source}}
	if strings.Contains(path, "/bin/") {
		file.Mode = 0o555
	}
	return file
}

// InStateOnly returns the directory as "create cluster" leaves it, with all the manifests in the state file alone.
// A file bootstrap/PATH goes into an asset that holds no manifests.
func (files Tree) InStateOnly() Tree {
	type assetFile struct {
		Filename string
		Data     []byte
	}
	assetOf := map[string]string{
		"manifests": "*manifests.Manifests", "openshift": "*manifests.Openshift", "cluster-api": "*clusterapi.Cluster", "bootstrap": "*tls.RootCA",
	}
	rest := Tree{}
	assets := map[string]map[string][]assetFile{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		dir, _, _ := strings.Cut(name, "/")
		asset := assetOf[dir]
		if asset == "" {
			rest[name] = files[name]
			continue
		}
		file := assetFile{Filename: name, Data: []byte(files[name])}
		assets[asset] = map[string][]assetFile{"FileList": append(assets[asset]["FileList"], file)}
	}
	rest[".openshift_install_state.json"] = string(must(json.MarshalIndent(assets, "", "    ")))
	return rest
}
