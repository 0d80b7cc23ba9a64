package configs

import (
	"regexp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
)

// This file is the part of config-invalid that compares zones with the region.

// zoneEndings has a pattern for what follows the region in the name of a zone. On AWS, that includes Local Zones and Wavelength Zones.
var zoneEndings = map[string]string{"aws": `[a-z]|-.+`, "gcp": `-.+`, "ibmcloud": `-\d+`}

func checkZones(p *lint.Pass, config *cluster.InstallConfig) {
	platform := config.PlatformName()
	region := config.Platform().Key("region")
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
