package aws

// listHostedZones returns one public zone, for the base domain.
func (a *account) listHostedZones(*query) element {
	zone := node("HostedZone",
		leaf("Id", "/hostedzone/Z0OFFLINE"),
		leaf("Name", a.BaseDomain()+"."),
		leaf("CallerReference", "offline"),
		node("Config", leaf("PrivateZone", "false")),
	)
	return node("HostedZones", zone) + leaf("IsTruncated", "false") + leaf("MaxItems", "100")
}
