package configs

import (
	"regexp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
)

// This file is the part of config-invalid for the region and its zones.

// zoneEndings has a pattern for what follows the region in the name of a zone. On AWS, that includes Local Zones and Wavelength Zones.
var zoneEndings = map[string]string{"aws": `[a-z]|-.+`, "gcp": `-.+`, "ibmcloud": `-\d+`}

// regionForms says how each cloud names its regions. They are not listed, since new ones keep opening.
var regionForms = map[string]struct{ pattern, example string }{
	"aws":   {pattern: `[a-z]+(?:-[a-z]+)+-\d+`, example: "us-east-1"},
	"azure": {pattern: `[A-Za-z ]+\d?[A-Za-z ]*`, example: "eastus2"},
	"gcp":   {pattern: `[a-z]+(?:-[a-z]+)+\d+`, example: "us-east1"},
}

func checkZones(p *lint.Pass, config *cluster.InstallConfig) {
	platform := config.PlatformName()
	region := config.Platform().Key("region")
	// A private cloud, which has its own endpoints, can name its regions as it likes.
	isPrivate := config.Platform().Key("serviceEndpoints").IsSet() || config.Platform().Key("armEndpoint").IsSet()
	if form, isKnown := regionForms[platform]; isKnown && isGiven(region) && !isPrivate && !matches(form.pattern, region.Text()) {
		finding := findingAt(region, "is %.80q, but the regions of this cloud have names such as %s", region.Text(), form.example)
		finding.Severity = lint.Warning
		p.Report(finding)
	}
	ending, startsWithRegion := zoneEndings[platform]
	for _, zone := range config.InEveryPool("zones[]") {
		if !isGiven(zone) {
			continue
		}
		if platform == "azure" && !matches(`\d`, zone.Text()) {
			p.Report(findingAt(zone, `is %.80q, but a zone of Azure is only a number, such as "1"`, zone.Text()))
		}
		if startsWithRegion && isGiven(region) && !matches(regexp.QuoteMeta(region.Text())+"(?:"+ending+")", zone.Text()) {
			finding := findingAt(zone, "is %.80q, which is not a zone of the region %.80q", zone.Text(), region.Text())
			p.Report(withRelated(finding, region, "the region"))
		}
	}
}

// matches reports whether a pattern matches the whole text.
func matches(pattern, text string) bool {
	isMatch, _ := regexp.MatchString("^"+pattern+"$", text) // only a region of absurd length makes the pattern invalid
	return isMatch
}
