// Package baseline records the problems that a run found, so that a later run can fail for new ones only.
//
// A problem that is the same in every round of its config is recorded with its values. Any other is random, and is
// recorded with its rate. docs/baseline.md describes the file, and when a problem counts as new or fixed.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
)

// formatVersion changes only if an older manifestlint would misread the file.
const formatVersion = 1

const usualHeader = `# Known problems, written by manifestlint. With --baseline, only other problems fail a run.
# You can add "bug", "reason" and comments to an entry. --update-baseline keeps them.`

// A File is a baseline. The zero File has no entries.
type File struct {
	Entries []*Entry
	// header is the comment at the top.
	header string
}

// An Entry is one known problem.
type Entry struct {
	// Series is empty for the only input of a check.
	Series string `yaml:"series,omitempty"`
	// Setting is set for a problem that hunt found. The series is then a platform.
	Setting  string        `yaml:"setting,omitempty"`
	Rule     string        `yaml:"rule"`
	Severity lint.Severity `yaml:"severity"`
	// Subject has * in place of a master's index or a zone, if the problem is random.
	Subject string `yaml:"subject"`
	// Object is set for a standalone file, if it is not the subject. The entry is fixed only if a run has that object.
	Object string      `yaml:"object,omitempty"`
	Field  string      `yaml:"field,omitempty"`
	Stage  input.Stage `yaml:"stage,omitempty"`
	// Values has a text for each finding of a problem that is the same in every round. Rate is set for any other problem.
	Values []string `yaml:"values,omitempty"`
	Rate   *Rate    `yaml:"rate,omitempty,flow"`
	// KnownBug is the ID of a row in the table of known installer bugs.
	KnownBug string `yaml:"knownBug,omitempty"`

	// People add these.
	Bug     string `yaml:"bug,omitempty"`
	Reason  string `yaml:"reason,omitempty"`
	comment string
}

// A Rate says how often a random problem occurred.
type Rate struct {
	// Failed counts the runs with the problem or, for something that varies, those without its commonest value.
	Failed int `yaml:"failed"`
	Runs   int `yaml:"runs"`
	// Alike is the highest number of failed runs that had the same values. It is 0 for something that varies.
	Alike int `yaml:"alike,omitempty"`
}

// content is the file's top level.
type content[T any] struct {
	Version int `yaml:"baseline"`
	Entries []T `yaml:"entries"`
}

// Parse reads a baseline. An empty text is an empty baseline.
func Parse(text []byte) (*File, error) {
	var documents []yaml.Node
	if err := yaml.Load(text, &documents, yaml.WithAllDocuments()); err != nil {
		return nil, err
	}
	if len(documents) == 0 {
		return &File{}, nil
	}
	var outline content[yaml.Node]
	if err := documents[0].Decode(&outline); err != nil || outline.Version == 0 || len(documents) > 1 {
		return nil, errors.New(`this is not a baseline, which is one YAML document that starts with "baseline: 1"; a config file goes with --config`)
	}
	if outline.Version > formatVersion {
		return nil, fmt.Errorf("this baseline has format %d, which needs a newer manifestlint", outline.Version)
	}
	var whole content[*Entry]
	if err := documents[0].Load(&whole, yaml.WithKnownFields(true)); err != nil {
		return nil, err
	}
	for i, entry := range whole.Entries {
		node := &outline.Entries[i]
		if err := entry.validate(); err != nil {
			return nil, fmt.Errorf("line %d: %w", node.Line, err)
		}
		entry.comment = strings.Join(commentsIn(node), "\n")
		node.Content = nil
	}
	return &File{Entries: whole.Entries, header: headerOf(&documents[0])}, nil
}

func (e *Entry) validate() error {
	if e == nil || e.Rule == "" || e.Severity == 0 {
		return errors.New("an entry needs a rule and a severity")
	}
	if e.Rate != nil && (e.Rate.Failed < 1 || e.Rate.Failed > e.Rate.Runs || e.Rate.Alike < 0 || e.Rate.Alike > e.Rate.Failed || e.Rate.Runs > 1e6) {
		return errors.New(`a rate needs "failed" from 1 to "runs", and "alike" no higher than "failed"`)
	}
	return nil
}

// commentsIn returns the comments at and below a node.
func commentsIn(node *yaml.Node) []string {
	comments := ownComments(node)
	for _, child := range node.Content {
		comments = append(comments, commentsIn(child)...)
	}
	return comments
}

func ownComments(node *yaml.Node) []string {
	var comments []string
	for _, comment := range []string{node.HeadComment, node.LineComment, node.FootComment} {
		if comment != "" {
			comments = append(comments, comment)
		}
	}
	return comments
}

// headerOf returns the comments that are in no entry.
func headerOf(node *yaml.Node) string {
	comments := ownComments(node)
	if node.Kind != yaml.SequenceNode {
		for _, child := range node.Content {
			if inner := headerOf(child); inner != "" {
				comments = append(comments, inner)
			}
		}
	}
	return strings.Join(comments, "\n")
}

// Text returns the file as YAML, with its entries sorted.
func (f *File) Text() []byte {
	outline := content[*yaml.Node]{Version: formatVersion, Entries: []*yaml.Node{}}
	for _, entry := range slices.SortedStableFunc(slices.Values(f.Entries), compareEntries) {
		node := &yaml.Node{}
		_ = node.Encode(entry) // an entry has only strings and numbers
		node.HeadComment = entry.comment
		outline.Entries = append(outline.Entries, node)
	}
	text, _ := yaml.Dump(outline, yaml.WithLineWidth(-1))
	return append([]byte(cmp.Or(f.header, usualHeader)+"\n"), text...)
}

func compareEntries(a, b *Entry) int {
	return cmp.Or(
		cmp.Compare(a.Series, b.Series),
		cmp.Compare(a.Setting, b.Setting),
		cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.Subject, b.Subject),
		cmp.Compare(a.Field, b.Field),
		slices.Compare(a.Values, b.Values),
	)
}
