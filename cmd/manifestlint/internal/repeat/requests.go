package repeat

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A Request asks for one series.
type Request struct {
	Label string
	// Installer is the path of the binary.
	Installer string
	// ConfigPath says where the install-config comes from, for the report.
	ConfigPath string
	// Read returns the text of the install-config. It may be called more than once.
	Read func() ([]byte, error)
	// Env is added to the user's environment.
	Env []string
	// IsBuiltIn is set for a config that manifestlint made, which holds no real secret.
	IsBuiltIn bool
	// Matrix is set for a config of the matrix, which is adapted to the installer. Read is then nil.
	Matrix *matrix.Config
	// OtherInstaller is the path of a second installer that must be able to run the same config, or "".
	OtherInstaller string
	// OtherRelease is the release of such an installer, if only its kept rounds are at hand.
	OtherRelease release.Version
	// Rounds is how many rounds the report should say were asked for.
	Rounds int
}

// BuiltInRequest returns a request for a config that manifestlint made.
func BuiltInRequest(label, source string, text []byte) Request {
	read := func() ([]byte, error) { return text, nil }
	return Request{Label: label, ConfigPath: source, Read: read, IsBuiltIn: true}
}

// RequestsFor returns a request for each install-config file at the paths, and for each built-in config.
func RequestsFor(paths []string, builtIn []matrix.Config, installerPath string, rounds int) ([]Request, error) {
	var requests []Request
	for _, path := range paths {
		files, err := configFilesAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			request, err := fileRequest(file)
			if err != nil {
				return nil, err
			}
			requests = append(requests, request)
		}
	}
	for _, config := range builtIn {
		requests = append(requests, Request{Label: config.Name, ConfigPath: "matrix/" + config.Name, Env: config.Env, IsBuiltIn: true, Matrix: &config})
	}
	lengthenEqualLabels(requests)
	if err := checkLabelsAreUnique(requests); err != nil {
		return nil, err
	}
	for i := range requests {
		requests[i].Installer = installerPath
		requests[i].Rounds = rounds
	}
	return requests, nil
}

// installConfigName is the only name under which the installer reads a config, so a suite of tests has one in each folder.
const installConfigName = "install-config.yaml"

// fileRequest returns a request that is labelled by the file's base name or, for an install-config.yaml in another folder, by that folder's.
func fileRequest(file string) (Request, error) {
	// A leading dot would hide the kept rounds from a later check.
	name := strings.TrimLeft(filepath.Base(file), "."+string(filepath.Separator))
	label := strings.TrimSuffix(name, filepath.Ext(name))
	if folder := strings.TrimLeft(filepath.Base(filepath.Dir(file)), "./"); name == installConfigName && folder != "" {
		label = folder
	}
	if label == "" {
		return Request{}, fmt.Errorf("-c %q is not a file name", file)
	}
	// The file may be a pipe, which can be read only once.
	read := sync.OnceValues(func() ([]byte, error) { return input.ReadFile(file) })
	return Request{Label: label, ConfigPath: file, Read: read}, nil
}

// lengthenEqualLabels tells apart the folders that have one name, such as aws/proxy and gcp/proxy, by the folders above them.
func lengthenEqualLabels(requests []Request) {
	count := map[string]int{}
	for _, request := range requests {
		count[request.Label]++
	}
	for i := range requests {
		request := &requests[i]
		above := strings.TrimLeft(filepath.Base(filepath.Join(request.ConfigPath, "..", "..")), "./")
		if count[request.Label] > 1 && filepath.Base(request.ConfigPath) == installConfigName && above != "" {
			request.Label = above + "-" + request.Label
		}
	}
}

func checkLabelsAreUnique(requests []Request) error {
	sourceByLabel := map[string]string{}
	for _, request := range requests {
		if earlier, isTaken := sourceByLabel[request.Label]; isTaken {
			return fmt.Errorf("%s and %s would both be reported as %q; rename one of them", earlier, request.ConfigPath, request.Label)
		}
		sourceByLabel[request.Label] = request.ConfigPath
	}
	return nil
}

// configFilesAt returns the YAML and JSON files of a directory, and each install-config.yaml below it. It returns any
// other path as it is, even a missing one: reading it will report the error, without stopping the other configs.
func configFilesAt(path string) ([]string, error) {
	if !isDir(path) {
		return []string{path}, nil
	}
	var files []string
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("-c %s: %w", path, err)
		}
		if entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		isAtTop := name == entry.Name()
		if !entry.IsDir() && (entry.Name() == installConfigName || isAtTop && isConfigName(name)) {
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("-c %s: the directory contains no .yaml, .yml or .json files, and no folder with an install-config.yaml", path)
	}
	return files, err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isConfigName reports whether a file is a YAML or JSON file that is not hidden.
func isConfigName(name string) bool {
	if strings.HasPrefix(name, ".") {
		return false
	}
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml" || extension == ".json"
}
