package platform

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

func machineOf(t *testing.T, spec string) *View {
	t.Helper()
	objects, err := manifest.Parse("spec.yaml", []byte(spec))
	if err != nil {
		t.Fatal(err)
	}
	return &View{Environment: &Environment{InfraID: "demo-b2c4d"}, Spec: objects[0].Root}
}

func read(s Source, m *View) Reading { return s.Read(m) }

func TestASourceReadsWhatItsBuildersSay(t *testing.T) {
	m := machineOf(t, `
disks: [{boot: true, size: 0x78}, {size: 10, type: ssd}, {size: 5}]
tags: {b: 2, a: 1, demo-b2c4d: owned}
memory: 16384Mi
policy: Enabled
open: ${SIZE}
nested: {a: [1]}`)
	for _, c := range []struct {
		source  Source
		text    string
		unknown manifest.Reason
	}{
		{source: at("disks[].size"), text: "10, 120, 5"},
		{source: at("disks[].size").inOrder(), text: "120, 10, 5"},
		{source: at("disks[1].type"), text: "ssd"},
		{source: at("disks[1:].size").inOrder(), text: "10, 5"},
		{source: at("disks[?boot=true].size"), text: "120"},
		{source: at("disks[?boot!=true]").as("{size} {type|hdd}"), text: "10 ssd, 5 hdd"},
		{source: at("disks[?type=].size"), text: "120, 5"},
		{source: at("tags").without("<infraID>=owned"), text: "a=1, b=2"},
		{source: at("policy", "policy", "memory"), text: "16384Mi, Enabled"},
		{source: firstOf("absent", "policy", "memory"), text: "Enabled"},
		{source: at("absent").or("default"), text: "default"},
		{source: at("policy").enabledAsBool().or("false"), text: "true"},
		{source: at("memory").quantity(""), text: "16Gi"},
		{source: at("disks[?type=|ssd].size"), text: "10, 120, 5"},
		{source: at("absent").orWhen("policy", "Enabled", "on").or("off"), text: "on"},
		{source: at("absent").orElse(ifPresent("nested", "there")), text: "there"},
		{source: at("disks[]").namedBy(firstOf("type", "size")), text: "120, 5, ssd"},
		{source: searchTerms("nested", "a"), text: "a=1"},
		{source: at("open"), unknown: manifest.PlaceholderReason},
		{source: at("open.below").or("default"), unknown: manifest.PlaceholderReason},
		{source: at("nested"), unknown: manifest.WrongTypeReason},
	} {
		if got := c.source.Read(m); got.String() != c.text || got.Unknown != c.unknown {
			t.Errorf("%s: got %+v", c.source.Fields(), got.Value)
		}
	}
}

func TestRedactedItemsAreComparedAndNotShown(t *testing.T) {
	asMap := read(at("tags"), machineOf(t, "tags: {api-token: one, team: a}"))
	asList := func(token string) Reading {
		return read(at("tags[]").as("{name}={value}"), machineOf(t, "tags: [{name: team, value: a}, {name: api-token, value: "+token+"}]"))
	}
	if !asMap.Equals(asList("one")) || asMap.Equals(asList("two")) {
		t.Error("the token's value was not compared")
	}
	if asMap.String() != "api-token=<redacted>, team=a" || !asList("two").Text.Equal(asMap.Text) {
		t.Errorf("shown as %q and %q", asMap.String(), asList("two").String())
	}
}

func TestOnePlaceholderLeavesTheOtherItemsToCompare(t *testing.T) {
	open := read(at("tags"), machineOf(t, "tags: {owner: '${OWNER}', team: a}"))
	for other, wantEqual := range map[string]bool{"{owner: me, team: a}": true, "{owner: me, team: b}": false} {
		match := compare("tags", open, read(at("tags"), machineOf(t, "tags: "+other)))
		if match.Unknown == "" || match.Differs == wantEqual {
			t.Errorf("against %s, what is left is %q and %q", other, match.Have.String(), match.Want.String())
		}
	}
}

func TestAnItemEqualsItselfWhereOnlyOneLayerHidesIt(t *testing.T) {
	hidden := secret.Hidden("a=<redacted>", "a=b")
	plain := secret.Plain("a=b")
	for _, texts := range [][]secret.Text{{hidden, plain}, {plain, hidden}} {
		var set textSet
		set.add(texts[0])
		if !set.has(texts[1]) || set.has(secret.Hidden("a=<redacted>", "a=c")) {
			t.Errorf("a set of %s has the wrong members", texts[0])
		}
	}
}
