package dryrun

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file makes the installer's copy of a config: one that works as people commit it, and on any host.

// skipHostCryptValidation lets a config with fips: true through on a host that is not in FIPS mode.
const skipHostCryptValidation = installer.VariablePrefix + "SKIP_HOSTCRYPT_VALIDATION=true"

// newJob returns the job for a folder's config, and notes on what was changed in its copy.
func (r *Runner) newJob(in *input.Input) (*installer.Job, []string, error) {
	config := in.InstallConfig.Object
	text, err := readAlone(in.InstallConfig)
	if err != nil {
		return nil, nil, err
	}
	job := &installer.Job{Program: r.program, RetryRejected: true}
	job.Env = slices.Concat([]string{skipHostCryptValidation}, r.program.Env)
	job.Secrets = slices.Concat(installer.SecretsIn(job.Env), manifest.UnpublishableValues(config.Root))
	if in.AgentConfig != nil {
		if job.AgentConfig, err = readAlone(in.AgentConfig); err != nil {
			return nil, nil, err
		}
	}

	var notes []string
	for _, node := range settingsToRemove(config, in.AgentConfig != nil) {
		path := node.Path().Relative()
		notes = append(notes, path+" was left out of the dry run")
		if text, err = manifest.RemoveKey(text, strings.Split(path, ".")...); err != nil {
			return nil, nil, err
		}
	}
	// Generating needs only the form of a pull secret, so the real one never reaches the temporary directory.
	if job.Config, err = manifest.SetKey(text, "pullSecret", offline.PullSecret); err != nil {
		return nil, nil, err
	}
	// The mock cloud is built from the config that the installer gets.
	if job.ConfigObjects, err = manifest.Parse(in.InstallConfig.Path(), job.Config); err != nil {
		return nil, nil, err
	}
	// What a real cloud does only now and then is for repeat to find.
	if err := job.UseMockCloud(offline.Options{FixedOrder: true, GOOS: runtime.GOOS}); err != nil {
		return nil, nil, withoutLine(err)
	}
	// Findings point into the user's own file.
	job.ConfigObjects = in.Objects
	return job, append(notes, job.Cloud.Notes...), nil
}

// readAlone returns the text of a config in UTF-8. The installer reads only the first document, so there must be no other.
func readAlone(file *input.ConfigFile) ([]byte, error) {
	text, err := file.Read()
	if err != nil {
		return nil, err
	}
	if objects, _ := manifest.Parse(file.Path(), text); len(objects) != 1 { // it has parsed before
		return nil, fmt.Errorf("the installer was not run, because %s has other YAML documents besides the config", file.Path())
	}
	return manifest.ToUTF8(text), nil
}

// withoutLine drops the place of an error about the installer's copy, whose lines are not those of the user's file.
func withoutLine(err error) error {
	if problem, isProblem := errors.AsType[*manifest.Problem](err); isProblem {
		problem.Position = manifest.Position{}
	}
	return err
}

var (
	// sshKeyPattern and certificatePattern match what has been filled in, whether or not it is valid.
	sshKeyPattern      = regexp.MustCompile(`AAAA[\w+/]{40}`)
	certificatePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`MII[\w+/]{40}[\w+/=\s]{200}`)
	})
)

// settingsToRemove returns the placeholders that people leave in a committed config, and the settings that need the network.
func settingsToRemove(object *manifest.Object, isAgent bool) []*manifest.Node {
	var nodes []*manifest.Node
	if key := object.Root.Key("sshKey"); !sshKeyPattern.MatchString(key.Text()) {
		nodes = append(nodes, key)
	}
	if bundle := object.Root.Key("additionalTrustBundle"); !certificatePattern().MatchString(bundle.Text()) {
		nodes = append(nodes, bundle)
	}
	config := &cluster.InstallConfig{Root: object.Root, Holder: object}
	if !isAgent {
		nodes = append(nodes, config.Platform().Key("serviceEndpoints"))
	}
	if !isAgent && config.PlatformName() == "baremetal" {
		nodes = append(nodes, config.Platform().Key("bootstrapOSImage"), config.Platform().Key("clusterOSImage"))
	}
	return slices.DeleteFunc(nodes, (*manifest.Node).IsEmpty)
}
