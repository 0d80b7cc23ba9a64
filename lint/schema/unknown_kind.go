package schema

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// This file reports a kind or an apiVersion that the cluster will not serve.

// closedGroups are those to which no other project adds a kind.
var closedGroups = []string{"", rbacGroup, "cluster.x-k8s.io", machineGroup, machineConfigGroup, "config.openshift.io"}

// checkUnknownKind reports a kind that the library lacks, if it looks like a typo or its group has no other kinds.
func (v *Validation) checkUnknownKind() {
	object := v.object
	nearest, edits := manifest.Nearest(object.Kind, v.library.kindsIn(object.Group))
	if nearest == "" || object.IsLive() || v.IsDefined(object) {
		return
	}
	isClosed := slices.Contains(closedGroups, object.Group)
	// In a standalone file, an apiVersion with no group may be an old name of an OpenShift kind, or another tool's file.
	if object.Group == "" && !v.IsFinal {
		isClosed = false
	}
	isMisspelled := isTypo(object.Kind, nearest, edits)
	if !isMisspelled && (v.checkWrongGroup(isClosed) || !isClosed) {
		return
	}
	v.kind = v.library.lookUp(object.Group, nearest)
	v.add(Rejected, object.Root.Key("kind"), "unknown kind %q in %s%s; the nearest is %s",
		object.Kind, object.Root.Key("apiVersion").Text(), v.asOfRelease(), nearest)
	if !isMisspelled {
		v.markLastAsNew()
	}
	if !isMisspelled && (v.Target.IsOld() || v.isBeyondPins()) {
		v.doubtLast()
	}
}

// checkWrongGroup reports a kind that OpenShift has in one other group, as after a half-done migration, and returns whether it did.
// An operator could add a kind of the same name to a group that is not closed, so there it is only suspicious.
func (v *Validation) checkWrongGroup(isClosed bool) bool {
	const suffix = ".openshift.io"
	groups := v.library.groupsWith(v.object.Kind)
	if len(groups) != 1 || !strings.HasSuffix(groups[0], suffix) || !strings.HasSuffix(v.object.Group, suffix) {
		return false
	}
	versions := v.library.lookUp(groups[0], v.object.Kind).versionsIn(release.All)
	if len(versions) == 0 {
		return false
	}
	class := Suspicious
	if isClosed && !v.Target.IsOld() {
		class = Rejected
	}
	v.add(class, v.object.Root.Key("apiVersion"), "the group %s has no kind %s; use apiVersion %s",
		v.object.Group, v.object.Kind, path.Join(groups[0], versions[0]))
	return true
}

var wellFormedVersion = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

// checkUnservedVersion reports that none of the releases and feature sets serves the object's version.
func (v *Validation) checkUnservedVersion(set release.Set) {
	apiVersion := v.object.Root.Key("apiVersion")
	if v.kind.isOutline() || v.object.IsLive() || apiVersion.IsUnknown() {
		return
	}
	if v.kind.isBuiltin() && v.history != nil {
		servedIn := v.history.servedIn()
		// The installer knows which kinds its release has better than our pin does. It can still forget a feature gate.
		isNewerThanPin := v.IsInstallers && servedIn&v.Target.ReleaseSet() == 0 && servedIn&v.Target.Last.AndLater() != 0
		if !isNewerThanPin && !v.IsDefined(v.object) {
			v.addUnavailable(Rejected, apiVersion, fmt.Sprintf("%s of %s", v.object.Kind, apiVersion.Text()), servedIn)
		}
		return
	}

	// Alpha and beta versions are dropped without a trace, so they may be right for an older release, or for another project's cluster.
	isAlpha := v.kind.isBuiltin() && strings.Contains(apiVersion.Text(), "alpha")
	isBeta := v.kind.isBuiltin() && strings.Contains(apiVersion.Text(), "beta")
	if v.Target.IsOld() && (isAlpha || isBeta) || isAlpha && v.object.Group == infraGroup {
		return
	}
	class := Rejected
	if isAlpha {
		class = Suspicious
	}
	versions := v.kind.versionsIn(set)
	if len(versions) == 0 {
		versions = v.kind.versionsIn(release.All)
	}
	v.add(class, apiVersion, "apiVersion %q is not served for %s%s; its versions are %s",
		apiVersion.Text(), v.object.Kind, v.asOfRelease(), strings.Join(versions, ", "))
	if wellFormedVersion.MatchString(versionOf(v.object)) {
		v.markLastAsNew()
	}
	if v.isBeyondPins() && !v.isNative() {
		v.doubtLast()
	}
}
