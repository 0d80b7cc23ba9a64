package hunt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// A Symptom is one way in which a setting is not applied.
type Symptom string

// These symptoms are named for a layer that a setting misses, though it reaches another.
const (
	missesCAPI    = Symptom(cluster.LayerCAPI)
	missesMAPI    = Symptom(cluster.LayerMAPI)
	missesCPMS    = Symptom(cluster.LayerCPMS)
	missesWorkers = Symptom(cluster.LayerWorkers)
)

const (
	// noEffect means that the setting changes no manifest.
	noEffect Symptom = "no-effect"
	// wrongPool means that one pool's value reaches the other pool, or applies only if the other has it too.
	wrongPool Symptom = "wrong-pool"
	// weakDefault means that the setting does less in defaultMachinePlatform than in the pools.
	weakDefault Symptom = "default"
	// noOverride means that a pool's value does not win over the default.
	noOverride Symptom = "override"
	// hole means that leaving a field out leaves a gap in a name or an id.
	hole Symptom = "hole"
)

// Symptoms returns the names of all symptoms.
func Symptoms() []string {
	all := []Symptom{missesCAPI, missesMAPI, missesCPMS, missesWorkers, noEffect, wrongPool, weakDefault, noOverride, hole}
	var names []string
	for _, symptom := range all {
		names = append(names, string(symptom))
	}
	return names
}

// symptomsOf returns what is wrong with a pair's effect, whether or not the setting's example expects it.
func (r *runner) symptomsOf(s *setting, p pair) []Symptom {
	if len(p.effect) == 0 {
		return []Symptom{noEffect}
	}
	var symptoms []Symptom
	for _, layer := range r.layersToReach(s, p) {
		if !slices.Contains(r.layers, layer) || p.effect.reaches(layer) {
			continue
		}
		if !s.isOfPools() && reachesClusterObject(p.effect, layer) {
			continue
		}
		symptoms = append(symptoms, Symptom(layer))
	}
	return symptoms
}

// unexpectedSymptomsOf is symptomsOf without those that the setting's example expects.
func (r *runner) unexpectedSymptomsOf(s *setting, p pair) []Symptom {
	var unexpected []Symptom
	for _, symptom := range r.symptomsOf(s, p) {
		if !s.expects(symptom) {
			unexpected = append(unexpected, symptom)
		}
	}
	return unexpected
}

// layersToReach returns the layers that a setting ought to reach, given those that it does reach.
func (r *runner) layersToReach(s *setting, p pair) []cluster.Layer {
	if !s.isOfPools() {
		// A platform's setting may be for the masters alone, or for no machine.
		if p.effect.reaches(masterLayers...) {
			return masterLayers
		}
		return nil
	}
	if !p.effect.reaches(r.layers...) {
		return nil
	}
	var layers []cluster.Layer
	for _, pool := range p.places {
		layers = append(layers, layersOf(pool)...)
	}
	return layers
}

// reachesClusterObject reports whether an effect reaches the object from which a layer's machines take cluster-wide settings.
func reachesClusterObject(e effect, layer cluster.Layer) bool {
	for _, c := range e.in(otherLayer) {
		if layer == cluster.LayerCAPI && strings.HasSuffix(c.object.Group, "cluster.x-k8s.io") {
			return true
		}
		if layer != cluster.LayerCAPI && c.object.Kind == "Infrastructure" {
			return true
		}
	}
	return false
}

// pairCandidates returns a candidate for each of a setting's pairs that has an unexpected symptom.
func (r *runner) pairCandidates(s *setting) []candidate {
	var candidates []candidate
	for _, p := range s.pairs {
		symptoms := r.unexpectedSymptomsOf(s, p)
		if len(symptoms) == 0 {
			continue
		}
		places := placesToShow(p, symptoms)
		blamed := places[0]
		if symptoms[0] == missesWorkers {
			blamed = Compute
		}
		candidates = append(candidates, candidate{
			rule:     NotAppliedRule,
			setting:  s.name(),
			place:    blamed,
			symptoms: symptoms,
			cause:    notAppliedCause(s, fmt.Sprint(s.places[0], symptoms)),
			configs:  []config{p.before.overrides.at(r.platform, places...), p.after.overrides.at(r.platform, places...)},
			seenIn:   []*trial{p.before.trial, p.after.trial},
			detector: pairDetector{runner: r, setting: s, original: p, places: places, symptoms: symptoms},
		})
	}
	return candidates
}

// placesToShow returns the places that a config needs in order to show a pair's symptoms.
// The first pool is enough, unless the symptom is that one pool gets the setting and the other does not.
func placesToShow(p pair, symptoms []Symptom) []Place {
	if slices.Contains(symptoms, missesWorkers) {
		return p.places
	}
	if symptoms[0] == noEffect || p.effect.reaches(masterLayers...) {
		return p.places[:1]
	}
	return p.places
}

// A pairDetector looks for the symptoms that two values of a setting showed.
type pairDetector struct {
	runner   *runner
	setting  *setting
	original pair
	places   []Place
	symptoms []Symptom
}

func (d pairDetector) detect(trials []*trial) (observation, bool) {
	again := pair{places: d.places, effect: d.runner.effectOf(trials[0], trials[1])}
	symptoms := d.runner.unexpectedSymptomsOf(d.setting, again)
	return d.describe(again.effect), slices.Equal(symptoms, d.symptoms)
}

func (d pairDetector) describe(e effect) observation {
	change := fmt.Sprintf("setting %s to %s", d.setting.name(), d.original.after.value.inMessage())
	if d.original.before.value != omitted {
		change += " instead of " + d.original.before.value.inMessage()
	}
	if d.symptoms[0] == noEffect {
		return observation{
			message:  change + " has no effect on the manifests",
			expected: "the manifests change, or the installer rejects the value",
			got:      "the manifests are identical",
		}
	}

	var missed []cluster.Layer
	for _, symptom := range d.symptoms {
		missed = append(missed, cluster.Layer(symptom))
	}
	onMachines := e.in(d.runner.layers...)
	reached := joinLayerTitles(onMachines.layers(), " and ")
	return observation{
		message:  fmt.Sprintf("%s changes %s, but not %s", change, reached, joinLayerTitles(missed, " or ")),
		expected: "the setting also changes " + joinLayerTitles(missed, " and "),
		got:      onMachines.describe(formatAsChange),
	}
}

func joinLayerTitles(layers []cluster.Layer, conjunction string) string {
	titles := make([]string, len(layers))
	for i, layer := range layers {
		titles[i] = layer.Title()
	}
	return strings.Join(titles, conjunction)
}
