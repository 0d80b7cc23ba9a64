package offline

import (
	"os"
	"path/filepath"
	"strings"
)

// agentPrograms stand in for the programs that the agent-based installer runs.
var agentPrograms = map[string]string{
	// The real one would ask a registry for the release's architecture.
	"oc": "#!/bin/sh\necho amd64\n",
	// The real one turns a host's networkConfig into NetworkManager's files. Few machines have it, and its output varies with its version.
	"nmstatectl": `#!/bin/sh
printf '%s\n' 'NetworkManager: [[eth0.nmconnection, "[connection]\nid=eth0\n"]]'
`,
}

// programsDir is the directory for those programs, in the installer's home directory.
const programsDir = "bin"

// AddAgentPrograms lets the agent-based installer run with the cloud.
func (s *Cloud) AddAgentPrograms() { s.Programs = agentPrograms }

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
