package hunt

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// hintPatterns match the ways in which the installer's errors say what it would accept.
// The path in an error is not read, since it often blames another field.
type hintPatterns struct {
	featureGate, choices, uuid, bound, workersOnly *regexp.Regexp
}

var hints = sync.OnceValue(compileHints)

func compileHints() hintPatterns {
	const (
		choicesIntro = `(?i)(?:supported values|valid [\w ]*?(?:are|values)|one of):? +\[?`
		choice       = `(?:[\w.-]+|"[^"]*")`
		separator    = `(?:,? or |, *| +)`
	)
	return hintPatterns{
		featureGate: regexp.MustCompile(`protected by the (\w+) feature gate`),
		choices:     regexp.MustCompile(choicesIntro + `(` + choice + `(?:` + separator + choice + `)*)`),
		uuid:        regexp.MustCompile(`(?i)\b[ug]uid\b|subscription ID format`),
		bound:       regexp.MustCompile(`(?i)(?:between|at most|at least|than(?: or equal to)?|exceeds?|maximum|minimum)\D{0,16}(\d{1,9})`),
		workersOnly: regexp.MustCompile(`(?i)only\b.{0,40}\b(?:worker|compute)`),
	}
}

// learnFromRejection reads the hints in the log of a rejected config. It reports whether there is something new to try.
func (p *prober) learnFromRejection(chain fieldChain, log string) bool {
	log = strings.ReplaceAll(log, `\"`, `"`)
	hasLearned := false
	for _, match := range hints().featureGate.FindAllStringSubmatch(log, -1) {
		gate := match[1]
		if !slices.Contains(p.featureGates, gate) {
			p.featureGates = append(p.featureGates, gate)
			hasLearned = true
		}
	}
	if isBothPools(p.places) && hints().workersOnly.MatchString(log) {
		p.places = []Place{Compute}
		hasLearned = true
	}
	for _, involved := range append(p.requiredSiblings(chain), chain) {
		better := p.betterValues(involved, log)
		if len(better) > 0 {
			p.learned[involved.path()] = better
			hasLearned = true
		}
	}
	return hasLearned
}

// betterValues returns the values that a log suggests in place of a setting's made-up ones, if any.
func (p *prober) betterValues(chain fieldChain, log string) []Value {
	values, areMadeUp := p.valuesOf(chain)
	if !areMadeUp || p.learned[chain.path()] != nil {
		return nil
	}
	for _, value := range values {
		_, explanation, isQuoted := strings.Cut(log, value.bare())
		if !isQuoted {
			continue
		}
		explanation, _, _ = strings.Cut(explanation, "Invalid value") // the start of the next error
		explanation, _, _ = strings.Cut(explanation, "\n")
		better := hintedValues(chain, value, explanation)
		if len(better) > 0 {
			return better
		}
	}

	// An error that asks for a UUID, and quotes no made-up value, may be about this setting.
	quotesMadeUpValue := strings.Contains(log, `"`+madeUpPrefix)
	if chain.last().kind == "string" && !quotesMadeUpValue && hints().uuid.MatchString(log) {
		return uuidsFor(chain)
	}
	return nil
}

// hintedValues returns the values that the explanation of a rejected value suggests, if any.
func hintedValues(chain fieldChain, rejected Value, explanation string) []Value {
	f := chain.last()
	isNumber := f.kind != "string"
	if match := hints().choices.FindStringSubmatch(explanation); match != nil {
		return asItems(f, parseChoices(match[1], isNumber))
	}
	if isNumber {
		return asItems(f, valuesWithinBound(rejected, explanation))
	}
	if hints().uuid.MatchString(explanation) {
		return uuidsFor(chain)
	}
	return nil
}

// parseChoices returns the first few values of a list such as `"a", "b" or "c"`.
func parseChoices(list string, isNumber bool) []Value {
	const maxChoices = 4
	var words []string
	for _, word := range splitAtAny(list, `", `) {
		if word != "or" {
			words = append(words, word)
		}
	}
	slices.Sort(words) // the installer lists some in the random order of a map

	var values []Value
	for _, word := range words[:min(len(words), maxChoices)] {
		_, err := strconv.Atoi(word)
		if isNumber && err == nil {
			values = append(values, Value(word))
		} else {
			values = append(values, quoted(word))
		}
	}
	return values
}

// valuesWithinBound returns the two numbers just inside the bound that an explanation names, or nil if it names none.
func valuesWithinBound(rejected Value, explanation string) []Value {
	match := hints().bound.FindStringSubmatch(explanation)
	if match == nil {
		return nil
	}
	bound, _ := strconv.Atoi(match[1])
	rejectedNumber, _ := strconv.Atoi(rejected.bare())
	// After "between", the first number is always the lower bound.
	isUpperBound := bound < rejectedNumber && !strings.Contains(match[0], "between")
	step := 1
	if isUpperBound {
		step = -1
	}
	return []Value{Value(strconv.Itoa(bound + step)), Value(strconv.Itoa(bound + 2*step))}
}

// splitAtAny splits a text at each of the separator characters, and returns the parts that are not empty.
func splitAtAny(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}
