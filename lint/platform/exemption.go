package platform

// An Exemption says why some fields are in no row. A path stands for all that lies below it.
type Exemption struct {
	Paths
	// Why is for the manual. It is a sentence without its full stop.
	Why string
	// HasNoCounterpart is set if the fields are settings that the other layer cannot have, so that fix must say that it left them.
	HasNoCounterpart bool
}

// The reasons that several platforms share.
const (
	setByProvider  = "The provider sets these"
	ignoredByMAPI  = "The Machine API provider ignores these"
	ownCredentials = "Each API has its own credentials and user data"
	isRegion       = "The rule region-mismatch checks this instead"
	isUnionType    = "These only select which of the neighboring fields is used"
)

// onlyInCAPI exempts settings that Machine API does not have.
func onlyInCAPI(paths ...string) Exemption {
	return Exemption{Paths: Paths{CAPI: paths}, Why: "Machine API has no such setting", HasNoCounterpart: true}
}

// onlyInMAPI exempts settings that Cluster API does not have.
func onlyInMAPI(paths ...string) Exemption {
	return Exemption{Paths: Paths{MAPI: paths}, Why: "Cluster API has no such setting", HasNoCounterpart: true}
}

// exemptCAPI exempts fields of Cluster API for any other reason.
func exemptCAPI(why string, paths ...string) Exemption { return exemptBoth(why, paths, nil) }

// exemptMAPI exempts fields of Machine API for any other reason.
func exemptMAPI(why string, paths ...string) Exemption { return exemptBoth(why, nil, paths) }

// exemptBoth exempts fields of both layers for one reason.
func exemptBoth(why string, capi, mapi []string) Exemption {
	return Exemption{Paths: Paths{CAPI: capi, MAPI: mapi}, Why: why}
}

// WhyNoCounterpart returns a sentence that says that the other layer has no such field. It returns "" if that has one, or needs none.
func (t *Table) WhyNoCounterpart(path string, isCAPI bool) string {
	for _, exemption := range t.Exempt {
		if exemption.HasNoCounterpart && CoverageOf(exemption.in(isCAPI)).Covers(path) {
			return exemption.Why
		}
	}
	return ""
}
