package provider

func checkIBMCloudCAPI(m machine) {
	volume := m.at("bootVolume")
	if volume.IsSet() {
		m.require(volume.Key("sizeGiB"), "bootVolume.sizeGiB is required when bootVolume is set")
		m.requireRange(volume.Key("sizeGiB"), 10, 250)
	}
}
