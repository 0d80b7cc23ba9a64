package hunt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// A Symptom is one way in which a setting is not applied.
type Symptom string

// The first four are layers that a setting misses, though it reaches another.
const (
	missesCAPI    = Symptom(cluster.LayerCAPI)
	missesMAPI    = Symptom(cluster.LayerMAPI)
	missesCPMS    = Symptom(cluster.LayerCPMS)
	missesWorkers = Symptom(cluster.LayerWorkers)

	noEffect    Symptom = "no-effect"
	wrongPool   Symptom = "wrong-pool"
	weakDefault Symptom = "default"
	noOverride  Symptom = "override"
	hole        Symptom = "hole"
)

// Symptoms lists their names.
func Symptoms() (names []string) {
	for _, symptom := range []Symptom{missesCAPI, missesMAPI, missesCPMS, missesWorkers, noEffect, wrongPool, weakDefault, noOverride, hole} {
		names = append(names, string(symptom))
	}
	return names
}

func layersOf(pool Place) []cluster.Layer {
	if pool == Compute {
		return []cluster.Layer{cluster.LayerWorkers}
	}
	return masterLayers
}

// symptomsOf says what is wrong with a pair's effect, whether or not that is expected.
func (l *lab) symptomsOf(s *setting, p pair) []Symptom {
	if len(p.effect) == 0 {
		return []Symptom{noEffect}
	}
	var owed []cluster.Layer
	switch {
	case !s.isOfPools():
		// A platform's setting may be for the masters alone, or for no machine.
		if p.effect.reaches(masterLayers...) {
			owed = masterLayers
		}
	case p.effect.reaches(l.layers...):
		for _, pool := range p.places {
			owed = append(owed, layersOf(pool)...)
		}
	}
	var symptoms []Symptom
	for _, layer := range owed {
		if slices.Contains(l.layers, layer) && !p.effect.reaches(layer) && !reachesByProxy(s, p.effect, layer) {
			symptoms = append(symptoms, Symptom(layer))
		}
	}
	return symptoms
}

func (s *setting) isOfPools() bool { return slices.Equal(s.home, bothPools) }

// reachesByProxy is true if a setting of the whole cluster reaches the object from which a layer's machines take it.
func reachesByProxy(s *setting, e effect, layer cluster.Layer) bool {
	return !s.isOfPools() && slices.ContainsFunc(e.in(other), func(at spot) bool {
		if layer == cluster.LayerCAPI {
			return strings.HasSuffix(at.object.Group, "cluster.x-k8s.io")
		}
		return at.object.Kind == "Infrastructure"
	})
}

// unexpected leaves out the symptoms that the setting's example gives a reason for.
func (s *setting) unexpected(symptoms ...Symptom) []Symptom {
	return slices.DeleteFunc(slices.Clone(symptoms), func(symptom Symptom) bool { return s.example.Expected[symptom] != "" })
}

// suspectPairs gives a suspicion for the first pair with each set of symptoms.
func (l *lab) suspectPairs(s *setting) (suspicions []suspicion) {
	for _, p := range s.pairs {
		symptoms := s.unexpected(l.symptomsOf(s, p)...)
		if len(symptoms) == 0 {
			continue
		}
		// One pool is enough to show it, unless the other is the witness.
		places := p.places
		if !slices.Contains(symptoms, missesWorkers) && (symptoms[0] == noEffect || p.effect.reaches(masterLayers...)) {
			places = places[:1]
		}
		suspicions = append(suspicions, suspicion{
			rule: NotAppliedRule, setting: s.name(), place: blamedPlace(symptoms, places), cause: fmt.Sprint(s.home[0], s.chain[0].name, symptoms),
			configs: []config{p.before.recipe.at(l.platform, places...), p.after.recipe.at(l.platform, places...)},
			seenIn:  []*trial{p.before.trial, p.after.trial},
			shows: func(trials []*trial) (evidence, bool) {
				again := pair{places: places, effect: l.effectOf(trials[0], trials[1])}
				return l.pairEvidence(s, p, again.effect, symptoms), slices.Equal(s.unexpected(l.symptomsOf(s, again)...), symptoms)
			},
		})
	}
	return suspicions
}

func blamedPlace(symptoms []Symptom, places []Place) Place {
	if symptoms[0] == missesWorkers {
		return Compute
	}
	return places[0]
}

func (l *lab) pairEvidence(s *setting, p pair, e effect, symptoms []Symptom) evidence {
	change := fmt.Sprintf("%s, as %s in place of %s,", s.name(), p.after.value, p.before.value)
	if p.before.value == omitted {
		change = fmt.Sprintf("%s, as %s,", s.name(), p.after.value)
	}
	if symptoms[0] == noEffect {
		return evidence{message: change + " changes nothing", expected: "some manifest changes, or the installer refuses it", got: "the manifests are the same"}
	}
	var missed []cluster.Layer
	for _, symptom := range symptoms {
		missed = append(missed, cluster.Layer(symptom))
	}
	machines := e.in(l.layers...)
	return evidence{
		message:  fmt.Sprintf("%s reaches %s, and not %s", change, nameLayers(machines.layers(), " and "), nameLayers(missed, " or ")),
		expected: "it changes " + nameLayers(missed, " and ") + " too", got: machines.describe(spot.asChange),
	}
}

func nameLayers(layers []cluster.Layer, conjunction string) string {
	names := make([]string, len(layers))
	for i, layer := range layers {
		names[i] = layer.Title()
	}
	return strings.Join(names, conjunction)
}
