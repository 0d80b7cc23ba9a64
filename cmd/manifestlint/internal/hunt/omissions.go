package hunt

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

const emptyObject Value = "{}"

// An omission is a setting's config with one part left out, or emptied.
// What it finds is mostly a panic, or a hole in an id.
type omission struct {
	setting *setting
	// complete is the attempt that has the part.
	complete attempt
	// removal leaves the part out, or empties it.
	removal override
	// isOptional is set if the schema allows the config.
	isOptional bool
}

// omissionsOf returns an omission that empties each object, and one that leaves out each field that has a sibling.
func omissionsOf(settings []*setting) []omission {
	optional := map[string]bool{}
	for _, s := range settings {
		optional[s.name()] = !s.chain.last().isRequired
	}

	var omissions []omission
	seen := map[override]bool{}
	for _, s := range settings {
		if len(s.attempts) == 0 {
			continue
		}
		// An object can be emptied even if no value in it was accepted.
		complete := s.attempts[0]
		if accepted := s.accepted(); len(accepted) > 0 {
			complete = accepted[0]
		}
		for _, removal := range removalsFor(s, complete) {
			if !seen[removal] {
				seen[removal] = true
				omissions = append(omissions, omission{setting: s, complete: complete, removal: removal, isOptional: optional[removal.path]})
			}
		}
	}
	return omissions
}

// removalsFor returns the overrides that empty each object around a setting, and that leave out each field under the same key.
func removalsFor(s *setting, complete attempt) []override {
	var removals []override
	for depth := 1; depth < len(s.chain); depth++ {
		removals = append(removals, override{path: s.chain[:depth].itemPath(), value: emptyObject})
	}
	if !complete.trial.generated() {
		return removals
	}
	for _, o := range complete.overrides {
		if o.value == omitted || !fieldpath.IsWithin(o.path, s.chain[0].name) {
			continue
		}
		for _, path := range innerFieldsOf(o.path) {
			if complete.overrides.setsSiblingOf(path) {
				removals = append(removals, override{path: path, value: omitted})
			}
		}
	}
	return removals
}

// innerFieldsOf returns the path of each field along a path, except the first. For "a.b[].c" it returns "a.b" and "a.b[].c".
func innerFieldsOf(path string) []string {
	var paths []string
	_, rest, _ := fieldpath.Cut(path)
	for {
		step, after, found := fieldpath.Cut(rest)
		if !found {
			return paths
		}
		if step.Kind == fieldpath.Key {
			paths = append(paths, strings.TrimSuffix(path, after))
		}
		rest = after
	}
}

// setsSiblingOf reports whether the object that holds a field would have something left without it.
func (list overrides) setsSiblingOf(path string) bool {
	removed := fieldpath.Parse(path)
	object := removed[:len(removed)-1]
	for _, o := range list {
		set := fieldpath.Parse(o.path)
		if o.value != omitted && set.IsWithin(object) && !set.IsWithin(removed) {
			return true
		}
	}
	return false
}

// name returns the path of the part. That of a list's first item is the list's own.
func (o omission) name() string {
	return strings.TrimSuffix(o.removal.path, "[]")
}

// An omissionResult is what one omission showed.
type omissionResult struct {
	rows       []Row
	candidates []candidate
}

// tryOmission runs an omission, and looks for holes in its generation. If the pools reject an empty object,
// it goes on to the default pool, which the installer does not always validate as it does them.
func (r *runner) tryOmission(o omission) omissionResult {
	places := o.complete.places
	reduced := o.complete.overrides.with(o.removal)
	t := r.tryAt(reduced, places...)
	if t.outcome == Rejected && o.setting.isOfPools() && o.removal.value == emptyObject {
		places = []Place{DefaultPool}
		t = r.tryAt(reduced, places...)
	}
	if t.outcome == Crashed {
		return omissionResult{rows: o.panicRows(r.platform, places, t)}
	}
	if !t.generated() || !o.complete.trial.generated() || o.setting.expects(hole) {
		return omissionResult{}
	}
	holes := o.holesIn(r.effectOf(o.complete.trial, t))
	if len(holes) == 0 {
		return omissionResult{}
	}

	c := candidate{
		rule:     NotAppliedRule,
		setting:  o.name(),
		place:    places[0],
		symptoms: []Symptom{hole},
		cause:    notAppliedCause(o.setting, fmt.Sprint(hole, holes.signature())),
		configs:  []config{o.complete.overrides.at(r.platform, places...), reduced.at(r.platform, places...)},
		seenIn:   []*trial{o.complete.trial, t},
		detector: holeDetector{runner: r, omission: o},
	}
	if !o.isOptional {
		c.rank = 1 // a config that the schema allows is the more convincing
	}
	return omissionResult{candidates: []candidate{c}}
}

// panicRows returns the rows of an omission that panicked. No other has a row, since it has no value that could land.
func (o omission) panicRows(platform string, places []Place, t *trial) []Row {
	var rows []Row
	for _, place := range places {
		row := newRow(platform, o.name(), place)
		row.Value = string(o.removal.value)
		row.Outcome = Crashed
		row.Reason = t.reason
		row.IsOmission = true
		rows = append(rows, row)
	}
	return rows
}

// A holeDetector looks for the holes that an omission leaves.
type holeDetector struct {
	runner   *runner
	omission omission
}

func (d holeDetector) detect(trials []*trial) (observation, bool) {
	action := "omitting " + d.omission.name()
	if d.omission.removal.value == emptyObject {
		action = "setting " + d.omission.name() + " to {}"
	}
	holes := d.omission.holesIn(d.runner.effectOf(trials[0], trials[1]))
	seen := observation{
		message:  action + " produces a name or an ID with a missing part",
		expected: "the installer uses a default value, or rejects the install-config",
		got:      holes.describe(formatAsNewValue),
	}
	return seen, len(holes) > 0
}

// holesIn returns the changes that leave a hole: a word that has merely lost an omitted value,
// as when rings/a/keys/b becomes rings//keys/b, or any id that has gained an empty part.
func (o omission) holesIn(e effect) effect {
	remover := o.omittedValueRemover()
	shortened := map[string]bool{}
	for _, c := range e {
		for _, word := range wordsIn(c.before) {
			if rest := remover.Replace(word); rest != word {
				shortened[rest] = true
			}
		}
	}

	var holes effect
	for _, c := range e {
		gainedEmptyPart := hasEmptyPart(c.after) && !hasEmptyPart(c.before)
		if gainedEmptyPart || hasAnyWord(c.after, shortened) {
			holes = append(holes, c)
		}
	}
	return holes
}

// omittedValueRemover returns a replacer that deletes the values that were left out.
func (o omission) omittedValueRemover() *strings.Replacer {
	const minLength = 4 // a shorter value, such as a number, can turn up anywhere
	var replacements []string
	for _, earlier := range o.complete.overrides {
		text := earlier.value.String()
		if len(text) >= minLength && fieldpath.IsWithin(earlier.path, o.removal.path) {
			replacements = append(replacements, text, "")
		}
	}
	return strings.NewReplacer(replacements...)
}

// wordsIn splits a field's value, which may be a list or a map, into its words.
func wordsIn(value string) []string {
	return splitAtAny(value, ` ,"[]{}`+"\n")
}

func hasAnyWord(value string, words map[string]bool) bool {
	for _, word := range wordsIn(value) {
		if words[word] {
			return true
		}
	}
	return false
}

// hasEmptyPart reports whether a value has an id with two slashes in a row. Those of a URL's scheme or of base64 data do not count.
func hasEmptyPart(value string) bool {
	for _, word := range wordsIn(value) {
		if _, afterScheme, isURL := strings.Cut(word, "://"); isURL {
			word = afterScheme
		}
		if strings.Contains(word, "//") && !strings.Contains(word, "base64") {
			return true
		}
	}
	return false
}
