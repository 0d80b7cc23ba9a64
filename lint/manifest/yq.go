package manifest

import (
	"log/slog"
	"strconv"
	"strings"
	"sync"

	"github.com/mikefarah/yq/v4/pkg/yqlib"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// ConfigureYQ sets yqlib's globals, which have no lock, exactly once. Call it before any use of yqlib.
var ConfigureYQ = sync.OnceFunc(setYQGlobals)

func setYQGlobals() {
	yqlib.GetLogger().SetSlogger(slog.New(slog.DiscardHandler))
	yqlib.ConfiguredSecurityPreferences.DisableEnvOps = true
	yqlib.ConfiguredSecurityPreferences.DisableFileOps = true
	yqlib.ConfiguredYamlPreferences.FixMergeAnchorToSpec = true
	// Interpolation would run text as an expression, which package query would never have checked.
	yqlib.StringInterpolationEnabled = false
}

// yamlPreferences returns the settings for yqlib's decoder and encoder.
func yamlPreferences() yqlib.YamlPreferences {
	ConfigureYQ()
	preferences := yqlib.NewDefaultYamlPreferences()
	// When on, it shifts columns and reads a CR-only file as one comment.
	preferences.LeadingContentPreProcessing = false
	preferences.CompactSequenceIndent = true
	return preferences
}

// A YQCopy is a redacted copy of a tree for yqlib, which changes what it reads.
type YQCopy struct {
	Root *yqlib.CandidateNode

	original *Node
	origins  map[*yqlib.CandidateNode]*Node
}

// CopyForYQ copies a tree so that an expression can run on it.
func CopyForYQ(root *Node) *YQCopy {
	origins := map[*yqlib.CandidateNode]*Node{}
	copiedRoot := root.toYQ(origins)
	for copied, node := range origins {
		if node.holdsAliasBomb() {
			copied.Value = secret.Mark
		}
	}
	return &YQCopy{Root: copiedRoot, original: root, origins: origins}
}

// holdsAliasBomb reports whether a string holds YAML whose aliases expand without limit.
// yq's from_yaml must not see it, since it follows any alias, even in a cycle.
func (n *Node) holdsAliasBomb() bool {
	if !strings.Contains(n.text, "*") || !strings.Contains(n.text, "&") {
		return false
	}
	_, problem := parseEmbedded(n, n.text)
	return problem != nil && problem.Kind == ProblemLimit
}

// Origin returns the original node from which a result of an expression comes. It follows the result's
// keys down from the nearest copied node, which also locates a missing key that yq created when asked for it.
func (c *YQCopy) Origin(result *yqlib.CandidateNode) *Node {
	if result == nil {
		return c.original
	}
	if origin := c.origins[result]; origin != nil {
		return origin
	}
	parent := c.Origin(result.Parent)
	if result.Key == nil || result.Parent == nil {
		return parent
	}
	if parent.kind == stringKind {
		parent, _ = parent.Embedded(parent.text)
	}
	index, err := strconv.Atoi(result.Key.Value)
	if err == nil && result.Parent.Kind == yqlib.SequenceNode {
		return parent.Item(index)
	}
	return parent.Key(result.Key.Value)
}
