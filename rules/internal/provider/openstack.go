package provider

// checkOpenStackCAPI has all the checks of OpenStack, since Machine API has no webhook for it.
func checkOpenStackCAPI(m machine) {
	for _, name := range m.Spec.All("additionalBlockDevices[].name") {
		if name.Text() == "root" && m.at("rootVolume").IsSet() {
			m.reject(name, `a block device cannot be called "root" if rootVolume is set`)
		}
	}
	for _, port := range m.at("ports").Items() {
		if port.Key("disablePortSecurity").IsTrue() {
			m.forbid(port.Key("securityGroups"), "if disablePortSecurity is true")
		}
	}
}
