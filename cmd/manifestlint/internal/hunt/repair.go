package hunt

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// These are how the installer's errors say what it would accept. Their paths are not read, since they often blame another field.
var hints = sync.OnceValue(func() (h struct{ gate, choices, uuid, bound, workersOnly *regexp.Regexp }) {
	h.gate = regexp.MustCompile(`protected by the (\w+) feature gate`)
	h.choices = regexp.MustCompile(`(?i)(?:supported values|valid [\w ]*?(?:are|values)|one of):? +\[?((?:[\w.-]+|"[^"]*")(?:(?:,? or |, *| +)(?:[\w.-]+|"[^"]*"))*)`)
	h.uuid = regexp.MustCompile(`(?i)\b[ug]uid\b|subscription ID format`)
	h.bound = regexp.MustCompile(`(?i)(?:between|at most|at least|than(?: or equal to)?|exceeds?|maximum|minimum)\D{0,16}(\d{1,9})`)
	h.workersOnly = regexp.MustCompile(`(?i)only\b.{0,40}\b(?:worker|compute)`)
	return h
})

// repair learns from a refusal, and reports whether there is something new to try.
func (b *bench) repair(l leaf, refusal string) bool {
	refusal = strings.ReplaceAll(refusal, `\"`, `"`)
	repaired := false
	for _, match := range hints().gate.FindAllStringSubmatch(refusal, -1) {
		if !slices.Contains(b.gates, match[1]) {
			b.gates, repaired = append(b.gates, match[1]), true
		}
	}
	if hints().workersOnly.MatchString(refusal) && slices.Equal(b.home, bothPools) {
		b.home, repaired = []Place{Compute}, true
	}
	for _, suspect := range append(b.requiredBeside(l), l) {
		if better := b.betterValues(suspect, refusal); better != nil {
			b.learned[suspect.name()], repaired = better, true
		}
	}
	return repaired
}

// betterValues looks at what an error says next to a value that was made up.
func (b *bench) betterValues(l leaf, refusal string) []Value {
	values, areMadeUp := b.valuesOf(l)
	if !areMadeUp || b.learned[l.name()] != nil {
		return nil
	}
	for _, value := range values {
		word := strings.Trim(value.String(), `["]`)
		_, said, found := strings.Cut(refusal, word)
		if !found {
			continue
		}
		said, _, _ = strings.Cut(said, "Invalid value") // the next error
		said, _, _ = strings.Cut(said, "\n")
		if better := valuesHinted(l, word, said); better != nil {
			return better
		}
	}
	if l.field().kind == "string" && hints().uuid.MatchString(refusal) && !strings.Contains(refusal, `"hunt`) {
		return uuidsFor(l)
	}
	return nil
}

func valuesHinted(l leaf, refused, said string) []Value {
	const mostChoices = 4
	isNumber := l.field().kind != "string"
	if match := hints().choices.FindStringSubmatch(said); match != nil {
		words := slices.DeleteFunc(strings.FieldsFunc(match[1], func(r rune) bool { return strings.ContainsRune(`", `, r) }), func(word string) bool { return word == "or" })
		slices.Sort(words) // the installer lists some from a map
		var values []Value
		for _, word := range words[:min(len(words), mostChoices)] {
			if _, err := strconv.Atoi(word); err == nil && isNumber {
				values = append(values, Value(word))
			} else {
				values = append(values, quoted(word))
			}
		}
		return nilIfEmpty(asItems(l.field(), values))
	}
	if match := hints().bound.FindStringSubmatch(said); match != nil && isNumber {
		bound, _ := strconv.Atoi(match[1])
		was, _ := strconv.Atoi(refused)
		inwards := 1
		if bound < was && !strings.Contains(match[0], "between") {
			inwards = -1
		}
		return asItems(l.field(), []Value{Value(strconv.Itoa(bound + inwards)), Value(strconv.Itoa(bound + 2*inwards))})
	}
	if hints().uuid.MatchString(said) && !isNumber {
		return uuidsFor(l)
	}
	return nil
}

func nilIfEmpty(values []Value) []Value {
	if len(values) == 0 {
		return nil
	}
	return values
}

// An attempt is one value of a setting, after any repairs.
type attempt struct {
	value  Value
	recipe recipe
	places []Place
	*trial
}

// attempt tries the nth value of a setting until it is accepted, or nothing is left to try.
func (b *bench) attempt(l leaf, nth int) attempt {
	const mostRepairs = 4
	var a attempt
	for range mostRepairs {
		values, _ := b.valuesOf(l)
		a = attempt{value: values[min(nth, len(values)-1)], places: b.home}
		a.recipe = b.recipeFor(l, a.value)
		a.trial = b.try(a.recipe.at(b.platform, a.places...))
		if a.outcome != Refused || !b.repair(l, a.log) {
			break
		}
	}
	if a.outcome != Refused {
		return a
	}
	for _, guess := range b.guesses(l, a) {
		if guess.trial = b.try(guess.recipe.at(b.platform, guess.places...)); guess.generated() {
			return guess
		}
	}
	return a
}

// guesses are for an error that does not say how: one pool alone, or another value of a required sibling's enumeration.
func (b *bench) guesses(l leaf, refused attempt) (guesses []attempt) {
	const mostGuesses = 4
	if slices.Equal(refused.places, bothPools) {
		for _, pool := range []Place{Compute, ControlPlane} {
			// An error that names the pool would only come again.
			if !strings.Contains(refused.log, map[Place]string{Compute: "compute[0]", ControlPlane: "controlPlane."}[pool]) {
				guesses = append(guesses, attempt{value: refused.value, recipe: refused.recipe, places: []Place{pool}})
			}
		}
	}
	own := refused.recipe[len(refused.recipe)-1]
	for _, sibling := range b.requiredBeside(l) {
		for _, choice := range sibling.field().choices {
			if changed := (edit{path: sibling.name(), value: choice}); !slices.Contains(refused.recipe, changed) {
				guesses = append(guesses, attempt{value: refused.value, recipe: refused.recipe.with(changed).with(own), places: refused.places})
			}
		}
	}
	return guesses[:min(len(guesses), mostGuesses)]
}
