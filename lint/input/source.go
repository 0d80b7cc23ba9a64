package input

import (
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Source is a group of files that are loaded together: those of one possible install
// directory, or all the others.
type Source struct {
	// Dir is as in [Input], and dir is the install directory itself.
	Dir string

	dir   fileRef
	files []sourceFile
	// nonManifests are an install directory's files that are not loaded, such as a Butane file.
	nonManifests []fileRef
	// topFiles are the standalone files that the search found directly in an install directory.
	topFiles   []sourceFile
	outputDirs []string
	// ignition are the directory's Ignition configs, and state is its state file, if the manifests may have to come from there.
	ignition []fileRef
	state    *fileRef
	// isSecond is set if the directory has manifests of its own, and this source is only for those in its bootstrap.ign.
	isSecond bool
	// isAgent is set if the directory has the output of the agent-based installer.
	isAgent bool
	// skipsUnrelated is [FindOptions.SkipUnrelated].
	skipsUnrelated bool
	problems       []manifest.Problem
	stdin          io.Reader
}

// A sourceFile is a file to load, with what the search learned about it.
type sourceFile struct {
	fileRef
	// named is set if the user named the file itself.
	named bool
	// inNamedOutputDir is set if the user named the file's subdirectory, but not the rest of its install directory.
	inNamedOutputDir bool
	// isStream is set for standard input and for a pipe, which can be read only once.
	isStream  bool
	kustomize kustomizeUse
	// packed is set for a file that is inside another.
	packed *packedFile
}

// A packedFile is a manifest inside an Ignition config or a state file.
type packedFile struct {
	// name is the path that it had within the install directory.
	name string
	data []byte
	// err says why there is no data.
	err error
}

// hasInstallerName reports whether the file is named as only the installer names them.
// For a file that is broken or empty, that is the only evidence left.
func (f sourceFile) hasInstallerName() bool {
	name := f.name()
	return strings.HasPrefix(name, "99_openshift-") || strings.HasPrefix(name, "10_inframachine_")
}

// read returns the contents of one of the source's files.
func (s *Source) read(file sourceFile) ([]byte, *manifest.Problem) {
	if file.packed != nil && file.packed.err != nil {
		return nil, readProblem(file.packed.err)
	}
	if file.packed != nil {
		return file.packed.data, nil
	}
	if file.resolved == stdinName {
		return readLimited(s.stdin, 0)
	}
	return file.read(file.isStream)
}

// relativeName returns the path of a file within the install directory.
func (s *Source) relativeName(file fileRef) string {
	name, _ := filepath.Rel(s.dir.path, file.path) // the file was found under dir
	return name
}

// nameOf is relativeName for a file that may be packed in another.
func (s *Source) nameOf(file sourceFile) string {
	if file.packed != nil {
		return file.packed.name
	}
	return s.relativeName(file.fileRef)
}

// isInManifestDir reports whether a file lies where the installer writes, and not in a directory below.
// It is false for every standalone file.
func (s *Source) isInManifestDir(file fileRef) bool {
	return s.Dir != "" && isManifestDir(path.Dir(s.relativeName(file)))
}

func (s *Source) hasFileInManifestDir() bool {
	for _, file := range s.files {
		if s.isInManifestDir(file.fileRef) {
			return true
		}
	}
	return false
}

func (s *Source) hasFileWithInstallerName() bool {
	for _, file := range s.files {
		if file.hasInstallerName() {
			return true
		}
	}
	return false
}

// isCertainlyInstallDir reports whether the directory has one of the files that every install directory has.
// A folder inside one of its output directories is then one that the installer does not read, even if it is called manifests.
func (s *Source) isCertainlyInstallDir() bool {
	if s.Dir == "" {
		return false
	}
	manifests := s.dir.child("manifests")
	return manifests.child("cluster-config.yaml").exists() || manifests.child("cluster-infrastructure-02-config.yml").exists()
}

// isConfigFolder reports whether the directory has a config, and no sign that the installer has written anything there.
// A few of the installer's files are no such sign, since people keep edited copies of them.
func (s *Source) isConfigFolder() bool {
	wasWritten := s.isCertainlyInstallDir() || s.dir.child(machinesDir).exists() ||
		s.dir.child("openshift/99_openshift-cluster-api_master-user-data-secret.yaml").exists()
	return hasConfigFile(s.dir) && !wasWritten
}

// hasInstallerManifests reports whether the installer's own files are still in manifests/ or openshift/.
func (s *Source) hasInstallerManifests() bool {
	for _, file := range s.files {
		if strings.HasPrefix(s.nameOf(file), "openshift/99_openshift-") {
			return true
		}
	}
	return s.isCertainlyInstallDir()
}

// addProblem records a problem with a path, unless it has been recorded already.
func (s *Source) addProblem(path string, problem *manifest.Problem) {
	problem.File = path
	if !slices.Contains(s.problems, *problem) {
		s.problems = append(s.problems, *problem)
	}
}

// addUnreadable records a path that cannot be checked, which fails the run.
func (s *Source) addUnreadable(path, message string) {
	s.addProblem(path, &manifest.Problem{Kind: manifest.ProblemRead, Message: message})
}

// addSkipped records a path that a search found and did not read, which does not fail the run.
func (s *Source) addSkipped(path string, kind manifest.ProblemKind, message string) {
	s.addProblem(path, &manifest.Problem{Kind: kind, Message: message, Ignorable: true})
}
