package input

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file is the reader for the output of the agent-based installer.

const mirrorsName = "mirror/registries.conf"

// isAgentOutputDir reports whether a directory is the one that "agent create cluster-manifests" writes.
func isAgentOutputDir(dir fileRef) bool {
	return dir.name() == agentManifestsDir && dir.child("agent-cluster-install.yaml").exists()
}

// readAgentDir makes an [AgentDir] input of the cluster manifests, any extra manifests, and the Ignition config.
// "agent create unconfigured-ignition" moves some of the cluster manifests into that config.
func readAgentDir(job *loadJob) *Input {
	source := job.source
	in := &Input{
		Kind:              AgentDir,
		Stage:             StageManifests,
		Dir:               job.shownPath(source.Dir),
		LacksManifestsDir: true,
		Ignition:          job.ignitionConfigs(),
		Problems:          job.searchProblems(),
	}
	files := job.loadFiles(nil)
	isOnDisk := map[string]bool{}
	for _, file := range files {
		isOnDisk[source.nameOf(file.sourceFile)] = true
	}
	for _, config := range job.ignition {
		in.Stage = StageIgnition
		for _, file := range config.manifests() {
			if !isOnDisk[file.packed.name] {
				files = append(files, job.loadFile(file, nil))
			}
		}
	}
	addAllObjects(in, files)
	if source.Dir == source.dir.path {
		addMirrors(in, job)
		addLog(in, job)
	}
	// People also keep such manifests in Git, as templates, and then the installer's log is not beside them.
	if in.Log != nil || in.Stage == StageIgnition {
		makeProblemsFatal(in)
	}
	return in
}

func addMirrors(in *Input, job *loadJob) {
	file, found := job.source.dir.regularFile(mirrorsName)
	if !found {
		return
	}
	data, problem := file.read(false)
	if problem != nil {
		problem.File = job.shownPath(file.path)
		in.Problems = append(in.Problems, *problem)
		return
	}
	text, _ := secret.Redact(string(manifest.ToUTF8(data)))
	in.Mirrors = &TextFile{Path: job.shownPath(file.path), Text: text}
}
