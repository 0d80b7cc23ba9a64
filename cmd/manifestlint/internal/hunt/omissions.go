package hunt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// An omission is an example with a part left out, or emptied. What it brings is mostly a panic, or a hole in an id.
type omission struct {
	of    *setting
	whole attempt
	edit  edit
	// isOptional is set if the schema allows the config.
	isOptional bool
}

const emptyObject Value = "{}"

// omissionsOf empties each object once, and leaves out once each field that has another beside it.
func omissionsOf(settings []*setting) (all []omission) {
	add := func(s *setting, whole attempt, e edit) {
		if !slices.ContainsFunc(all, func(o omission) bool { return o.edit == e }) {
			isOptional := func(left *setting) bool { return left.name() == e.path && !left.field().isRequired }
			all = append(all, omission{s, whole, e, slices.ContainsFunc(settings, isOptional)})
		}
	}
	for _, s := range settings {
		if len(s.attempts) == 0 {
			continue
		}
		// An object can be emptied even if what is in it was never accepted.
		whole := append(s.accepted(), s.attempts...)[0]
		for depth, object := range s.chain[:len(s.chain)-1] {
			add(s, whole, edit{path: strings.TrimSuffix(pathOf(s.chain[:depth+1]), object.name) + object.step(), value: emptyObject})
		}
		if !whole.generated() {
			continue
		}
		for _, e := range whole.recipe {
			for _, path := range pathsDownTo(e.path) {
				if e.value != omitted && fieldpath.IsWithin(path, s.chain[0].name) && whole.recipe.hasBeside(path) {
					add(s, whole, edit{path: path, value: omitted})
				}
			}
		}
	}
	return all
}

// pathsDownTo gives "a.b" and "a.b[].c" for the latter.
func pathsDownTo(path string) (paths []string) {
	steps := strings.Split(path, ".")
	for depth := 2; depth <= len(steps); depth++ {
		paths = append(paths, strings.TrimSuffix(strings.Join(steps[:depth], "."), "[]"))
	}
	return paths
}

// hasBeside reports whether the object that holds a path would have something left without it.
func (r recipe) hasBeside(path string) bool {
	object := path[:strings.LastIndexByte(path, '.')]
	return slices.ContainsFunc(r, func(e edit) bool {
		return fieldpath.IsWithin(e.path, object) && !fieldpath.IsWithin(e.path, path) && e.value != omitted
	})
}

func (o omission) name() string { return strings.TrimSuffix(o.edit.path, "[]") }

// A harvest is what one omission gave.
type harvest struct {
	rows       []Row
	suspicions []suspicion
}

// tryOmission goes on to the default pool if the pools refuse it, since that is not always validated as they are.
func (l *lab) tryOmission(o omission) harvest {
	places := o.whole.places
	lessened := o.whole.recipe.with(o.edit)
	t := l.try(lessened.at(l.platform, places...))
	rows := o.rows(l.platform, places, t)
	if t.outcome == Refused && o.of.isOfPools() && o.edit.value == emptyObject {
		places = []Place{DefaultPool}
		t = l.try(lessened.at(l.platform, places...))
		rows = append(rows, o.rows(l.platform, places, t)...)
	}
	if !t.generated() || !o.whole.generated() || len(o.of.unexpected(hole)) == 0 {
		return harvest{rows: rows}
	}
	holes := o.holesIn(l.effectOf(o.whole.trial, t))
	if len(holes) == 0 {
		return harvest{rows: rows}
	}
	rank := 1
	if o.isOptional {
		rank = 0
	}
	return harvest{rows, []suspicion{{
		rank: rank,
		rule: NotAppliedRule, setting: o.name(), place: places[0], cause: fmt.Sprint(hole, o.of.chain[0].name, holes.signature()),
		configs: []config{o.whole.recipe.at(l.platform, places...), lessened.at(l.platform, places...)},
		seenIn:  []*trial{o.whole.trial, t},
		shows: func(trials []*trial) (evidence, bool) {
			again := o.holesIn(l.effectOf(trials[0], trials[1]))
			return evidence{
				message: o.describe() + " leaves a hole in a name or an id", expected: "the installer fills it in, or refuses the config",
				got: again.describe(func(s spot) string { return s.place() + " is " + s.after }),
			}, len(again) > 0
		},
	}}}
}

func (o omission) describe() string {
	if o.edit.value == emptyObject {
		return o.name() + " as {}"
	}
	return "leaving out " + o.name()
}

// rows has only what went wrong: there is no right place for nothing to land.
func (o omission) rows(platform string, places []Place, t *trial) (rows []Row) {
	for _, place := range places {
		if t.outcome == Crashed {
			rows = append(rows, Row{Platform: platform, Setting: o.name(), Place: place, Value: string(o.edit.value), Outcome: Crashed, Reached: []cluster.Layer{}, Reason: t.reason, IsOmission: true})
		}
	}
	return rows
}

// holesIn finds the words that are what they were, less the values that were left out; and any id with an empty part.
func (o omission) holesIn(e effect) effect {
	var cuts []string
	for _, gone := range o.whole.recipe {
		// A short value, such as a number, can turn up anywhere.
		if text := gone.value.String(); fieldpath.IsWithin(gone.path, o.edit.path) && len(text) > 3 {
			cuts = append(cuts, text, "")
		}
	}
	cut, withHoles := strings.NewReplacer(cuts...), map[string]bool{}
	for _, s := range e {
		for _, word := range wordsOf(s.before) {
			withHoles[cut.Replace(word)] = withHoles[cut.Replace(word)] || cut.Replace(word) != word
		}
	}
	return e.where(func(s spot) bool {
		return slices.ContainsFunc(wordsOf(s.after), func(word string) bool {
			return withHoles[word] || hasEmptyPart(word) && !slices.ContainsFunc(wordsOf(s.before), hasEmptyPart)
		})
	})
}

func wordsOf(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(` ,"[]{}`+"\n", r) })
}

func hasEmptyPart(word string) bool {
	if _, rest, isURL := strings.Cut(word, "://"); isURL {
		word = rest
	}
	return strings.Contains(word, "//") && !strings.Contains(word, "base64")
}
