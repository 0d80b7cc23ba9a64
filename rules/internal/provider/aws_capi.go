package provider

import (
	"regexp"
	"strings"
)

// This file has what only the webhook of Cluster API's AWS provider rejects.

var awsTagPattern = regexp.MustCompile(`^[\w\s.:=+@/-]*$`)

func awsCAPITags(m machine) {
	const mostTags, longestKey, longestValue = 50, 128, 256
	tags := m.at("additionalTags")
	if count := len(tags.Children()); count > mostTags {
		m.reject(tags, "additionalTags has %d tags, but may have at most %d", count, mostTags)
	}
	for _, tag := range tags.Children() {
		m.limitLength(tag, longestValue)
		switch {
		case tag.Name() == "" || len(tag.Name()) > longestKey:
			m.reject(tag, "the key of a tag must have from 1 to %d characters", longestKey)
		case strings.HasPrefix(tag.Name(), "aws:"):
			m.reject(tag, `the tag %q starts with "aws:", which is reserved`, tag.Name())
		case !awsTagPattern.MatchString(tag.Name() + tag.Text()):
			m.reject(tag, "the key and the value of the tag %q may have only letters, digits, spaces and _ . : / = + - @", tag.Name())
		}
	}
}

func awsCAPIHost(m machine) {
	if m.at("tenancy").Text() != "host" {
		const condition = `unless tenancy is "host"`
		m.forbid(m.at("hostID"), condition)
		m.forbid(m.at("dynamicHostAllocation"), condition)
	} else if !m.at("hostID").IsEmpty() {
		m.forbid(m.at("dynamicHostAllocation"), "together with hostID")
	}
}

func awsCAPIReferences(m machine) {
	for _, group := range m.at("additionalSecurityGroups").Items() {
		if !group.Key("id").IsEmpty() {
			m.forbid(group.Key("filters"), "together with an id")
		}
	}
	pool := m.at("elasticIpPool")
	if pool.IsMap() && !m.at("publicIP").IsTrue() {
		m.forbid(pool, "unless publicIP is true")
	}
	m.requireForm(pool.Key("publicIpv4Pool"), `ipv4pool-ec2-.*`, `an id that starts with "ipv4pool-ec2-"`)
}
