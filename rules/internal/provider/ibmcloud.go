package provider

func checkIBMCloudCAPI(m machine) {
	volume := m.at("bootVolume")
	if volume.IsSet() {
		m.require(volume.Key("sizeGiB"), "a bootVolume needs its sizeGiB")
		m.requireRange(volume.Key("sizeGiB"), 10, 250)
	}
}
