package input

import (
	"io"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// LogName is the name of the installer's log in an install directory.
const LogName = ".openshift_install.log"

const (
	stateName = ".openshift_install_state.json"
	stdinName = "-"
)

var layerNames = []string{"cluster-api", "manifests", "openshift"}

// A Source is a group of files that are loaded together: those of one possible install
// directory, or all the others.
type Source struct {
	// Dir is the install directory, and empty for the loose files.
	Dir string

	dir   place
	files []sourceFile
	// others are an install directory's files that are not loaded, such as a.bu.
	others   []sourceFile
	layers   []string
	problems []manifest.Problem
	stdin    io.Reader
}

type sourceFile struct {
	place
	named bool
	// inLayer is set for a file of an install directory that was named only in part.
	inLayer bool
	// isStream is set for standard input and for a pipe, which can be read only once.
	isStream bool
	use      kustomizeUse
}

// hasInstallersFiles reports whether the directory is certainly the installer's. A folder inside one of its
// layers is then only a subfolder that the installer does not read, even if it is called manifests.
func (s *Source) hasInstallersFiles() bool {
	if s.Dir == "" {
		return false
	}
	manifests := s.dir.child("manifests")
	return manifests.child("cluster-config.yaml").exists() || manifests.child("cluster-infrastructure-02-config.yml").exists()
}

// keepFirst drops the files that are taken, takes the others, and sorts them.
func (s *Source) keepFirst(taken, named map[string]bool) {
	kept := s.files[:0]
	for _, file := range s.files {
		if !taken[file.resolved] {
			taken[file.resolved] = true
			file.named = named[file.resolved]
			kept = append(kept, file)
		}
	}
	s.files = kept
	slices.SortStableFunc(s.files, func(a, b sourceFile) int { return strings.Compare(a.path, b.path) })
}

func (s *Source) fail(path string, problem *manifest.Problem) {
	problem.File = path
	if !slices.Contains(s.problems, *problem) {
		s.problems = append(s.problems, *problem)
	}
}

// passOver records something that a search met and left alone, which fails no run.
func (s *Source) passOver(path string, kind manifest.ProblemKind, why string) {
	s.fail(path, &manifest.Problem{Kind: kind, Message: why, Ignorable: true})
}
