package provider

func checkIBMCloudCAPI(m machine) {
	volume := m.at("bootVolume")
	if volume.IsSet() {
		m.require(volume.Key("sizeGiB"), "bootVolume.sizeGiB is required when bootVolume is set")
		m.requireRange(volume.Key("sizeGiB"), 10, 250)
	}
	if !isZero(volume.Key("iops")) && volume.Key("profile").Text() != "custom" {
		m.forbid(volume.Key("iops"), `unless the volume's profile is "custom"`)
	}
}
