package repeat

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/input"
)

// RequestsFor makes a request of each install-config file, labelled by its base name, and of each config of the matrix.
func RequestsFor(paths []string, builtIn []matrix.Config, installer string, rounds int) ([]Request, error) {
	var requests []Request
	for _, path := range paths {
		files, err := configsAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			// A leading dot would hide the kept rounds from a later check.
			name := strings.TrimLeft(filepath.Base(file), "."+string(filepath.Separator))
			label := strings.TrimSuffix(name, filepath.Ext(name))
			if label == "" {
				return nil, fmt.Errorf("-c %q does not name a file", file)
			}
			read := sync.OnceValues(func() ([]byte, error) { return input.ReadFile(file) }) // it may be a pipe
			requests = append(requests, Request{Label: label, Source: file, Read: read})
		}
	}
	for _, config := range builtIn {
		read := func() ([]byte, error) { return config.Text, nil }
		requests = append(requests, Request{Label: config.Name, Source: "matrix/" + config.Name, Read: read, Env: config.Env, IsBuiltIn: true})
	}
	sources := map[string]string{} // by label
	for i := range requests {
		request := &requests[i]
		request.Installer, request.Rounds = installer, rounds
		if earlier, isTaken := sources[request.Label]; isTaken {
			return nil, fmt.Errorf("%s and %s would both label the series %q; rename one", earlier, request.Source, request.Label)
		}
		sources[request.Label] = request.Source
	}
	return requests, nil
}

// configsAt gives a directory's YAML and JSON files, or else the path itself, whose reading will say what is wrong with it.
func configsAt(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // one unreadable config does not stop the others
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && name[0] != '.' && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))) {
			files = append(files, filepath.Join(path, name))
		}
	}
	if files == nil {
		return nil, fmt.Errorf("-c %s: the directory holds no .yaml, .yml or .json file", path)
	}
	return files, nil
}
