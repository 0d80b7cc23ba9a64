package lint

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Finding is one problem, in one generation or series. It holds strings and never nodes, since
// one node would keep its whole file in memory.
type Finding struct {
	Rule       string   `json:"rule"`
	Severity   Severity `json:"severity"`
	Series     string   `json:"series,omitempty"`
	Generation string   `json:"generation,omitempty"`
	// Stage is set for a finding in a round that shows only once the installer has gone on to create the Ignition configs.
	Stage input.Stage `json:"stage,omitempty"`
	// Subject is the same in every generation: it holds no infraID.
	Subject string `json:"subject"`
	Message string `json:"message"`
	// Predicate is what is said of the subject. A rule that gives it leaves Message to the engine,
	// and reports can then say it once of several subjects.
	Predicate string `json:"-"`
	manifest.Location
	Related []Related `json:"related"`
	// Inferred is set if one side of the comparison is derived, because the object that should have it is absent.
	Inferred bool `json:"inferred,omitempty"`
	// Variants are the values of something that varies within a series.
	Variants []diff.Variant `json:"variants,omitempty"`
	// OrderOnly is set if the variants differ only in the order of a list.
	OrderOnly bool `json:"orderOnly,omitempty"`
	// KnownBug is the ID of the known installer bug that the finding matches, or "".
	KnownBug string `json:"knownBug,omitempty"`
	// Fix replaces the rule's advice, where that does not fit this finding.
	Fix string `json:"fix,omitempty"`
	// FixInRound replaces the rule's [Rule.FixInRound] in the same way. In a round, the engine copies that advice to Fix.
	FixInRound string `json:"-"`
	// Cause tells apart the problems of one subject where no value does. It is a panic's function, the installer's error, or how a setting is not applied.
	Cause string `json:"-"`
	// MayBeNew is set for a kind, a version or an enum value that the built-in schemas lack, and that a newer API may have.
	MayBeNew bool `json:"-"`
	// NeedsNoAction marks an info finding that only describes the input. A text report shows it only with --verbose.
	NeedsNoAction bool `json:"-"`
	// FixFrom lists the layers from which "manifestlint fix" repairs the finding. The one that seems to have been
	// edited comes first. It is given only in the first generation that has such findings.
	FixFrom []cluster.Layer `json:"mendFrom,omitempty"`
	// Snippet is text to paste, as a part of the fix.
	Snippet string `json:"snippet,omitempty"`
	// Table gives the text report some context. Its first row holds the headings. A cell past the
	// last heading is a remark on its row, and a row of one cell runs across.
	Table [][]string `json:"-"`
	// RecordedZone is set if the subject is a master that is built in another zone than this one.
	RecordedZone *string `json:"-"`
}

// Related is another place that has a part in a finding.
type Related struct {
	manifest.Location
	Message string `json:"message"`
}

// At locates a value. The location has only its redacted text.
func At(value manifest.Value) manifest.Location {
	return manifest.Location{
		Object:   manifest.IdentityOf(value.Node),
		Field:    value.Node.Path().String(),
		Value:    strings.Clone(value.String()),
		Position: value.Node.Position(),
		Source:   value.Node.SourceLine(),
	}
}

// AtNode locates a node, whose text is the value.
func AtNode(node *manifest.Node) manifest.Location {
	return At(manifest.Value{Text: secret.Plain(node.Text()), Node: node})
}

// AtSetting locates a node of an install-config or an agent-config. It leaves out a value that is not known to be safe to show.
func AtSetting(node *manifest.Node) manifest.Location {
	location := AtNode(node)
	if node.IsHidden() {
		location.Value = ""
	}
	return location
}

// AtUnknownKey locates a key that a config should not have. It has neither the key's value nor the whole of its name,
// since either may be a misplaced password.
func AtUnknownKey(key *manifest.Node) manifest.Location {
	return manifest.Location{
		Object:   manifest.IdentityOf(key),
		Field:    "." + strings.TrimPrefix(key.Parent().Path().Relative()+"."+key.ShownName(), "."),
		Position: key.KeyPosition(),
		Source:   key.SourceLineOfKey(),
	}
}
