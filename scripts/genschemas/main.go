// Genschemas writes the built-in schemas, from the modules in pins.go. For each release and feature set, it keeps
// the structure and constraints of each API, and drops its descriptions and CEL rules. Run it from the repository's root:
//
//	go run ./scripts/genschemas
package main

import (
	"log"
	"os"
	"path/filepath"
)

const outDir = "lint/schema/builtin"

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var modules []module
	for _, s := range sources {
		pinned, err := s.modules()
		if err != nil {
			return err
		}
		modules = append(modules, pinned...)
	}

	kinds := &catalogue{kinds: map[string]*kind{}}
	notice := "schemas.zip holds facts of the APIs in these modules:\n\n"
	var licence string // every module has the same one
	for _, m := range modules {
		dir, err := m.download()
		if err != nil {
			return err
		}
		licence, err = m.readLicence(dir)
		if err != nil {
			return err
		}
		if err := kinds.addModule(m, dir); err != nil {
			return err
		}
		notice += "  " + m.path + " " + m.version + "\n"
	}
	notice += "\nEach is under this licence:\n\n" + licence

	archive, err := kinds.archive()
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(outDir, "schemas.zip"), archive, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(outDir, "NOTICE"), []byte(notice), 0o644)
}
