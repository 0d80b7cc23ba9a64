package offline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// nmstatectl stands in for the program that turns a host's networkConfig into NetworkManager's files. Few machines have the real one,
// and its output varies with its version.
const nmstatectl = `#!/bin/sh
printf '%s\n' 'NetworkManager: [[eth0.nmconnection, "[connection]\nid=eth0\n"]]'
`

// programsDir is the directory for a cloud's programs, in the installer's home directory.
const programsDir = "bin"

// NewForAgent is [New] for the agent-based installer, which runs two programs, and calls no cloud except a vCenter.
func NewForAgent(objects []*manifest.Object, options Options) (*Cloud, error) {
	config := objects[0].Root
	cloud := EmptyCloud()
	if config.Get("platform.vsphere").IsSet() {
		var err error
		if cloud, err = New(objects, options); err != nil {
			return nil, err
		}
	}
	architecture := config.Get("controlPlane.architecture").Text()
	if !slices.Contains([]string{"arm64", "ppc64le", "s390x"}, architecture) {
		architecture = "amd64"
	}
	// The real oc would ask a registry for the release's architecture, which must be that of the config.
	cloud.Programs = map[string]string{"oc": "#!/bin/sh\necho " + architecture + "\n", "nmstatectl": nmstatectl}
	return cloud, nil
}

func (p *Proxy) writePrograms() error {
	dir := filepath.Join(p.Home, programsDir)
	for name, script := range p.cloud.Programs {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o700); err != nil {
			return err
		}
	}
	return nil
}

// pathWithPrograms returns the variable PATH, with the cloud's programs before the user's.
func (p *Proxy) pathWithPrograms(userEnv []string) string {
	userPath := "/usr/bin:/bin"
	for _, variable := range userEnv {
		if value, found := strings.CutPrefix(variable, "PATH="); found {
			userPath = value
		}
	}
	return "PATH=" + filepath.Join(p.Home, programsDir) + ":" + userPath
}
