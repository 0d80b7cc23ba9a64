package iam

// permissionGroups returns the actions that the installer asks for, as listed in openshift/installer
// (Apache-2.0) at 5f2b0d3dc3, pkg/asset/installconfig/aws/permissions.go. The groups that only the
// running cluster needs, and those that add nothing to create-base, are left out.
func permissionGroups() []permissionGroup {
	return []permissionGroup{
		{name: "create-base", when: all(always), actions: `
			ec2:AuthorizeSecurityGroupEgress ec2:AuthorizeSecurityGroupIngress ec2:CopyImage ec2:CreateNetworkInterface
			ec2:AttachNetworkInterface ec2:CreateSecurityGroup ec2:CreateTags ec2:CreateVolume ec2:DeleteSecurityGroup
			ec2:DeleteSnapshot ec2:DeregisterImage ec2:DescribeAccountAttributes ec2:DescribeAddresses ec2:DescribeAvailabilityZones
			ec2:DescribeDhcpOptions ec2:DescribeImages ec2:DescribeInstanceAttribute ec2:DescribeInstanceCreditSpecifications
			ec2:DescribeInstances ec2:DescribeInstanceTypeOfferings ec2:DescribeInternetGateways ec2:DescribeKeyPairs
			ec2:DescribeNatGateways ec2:DescribeNetworkAcls ec2:DescribeNetworkInterfaces ec2:DescribePrefixLists
			ec2:DescribeRegions ec2:DescribeRouteTables ec2:DescribeSecurityGroups ec2:DescribeSecurityGroupRules
			ec2:DescribeSubnets ec2:DescribeTags ec2:DescribeVolumes ec2:DescribeVpcAttribute ec2:DescribeVpcClassicLink
			ec2:DescribeVpcClassicLinkDnsSupport ec2:DescribeVpcEndpoints ec2:DescribeVpcs ec2:GetConsoleOutput
			ec2:GetEbsDefaultKmsKeyId ec2:ModifyInstanceAttribute ec2:ModifyNetworkInterfaceAttribute ec2:RevokeSecurityGroupEgress
			ec2:RevokeSecurityGroupIngress ec2:RunInstances ec2:TerminateInstances elasticloadbalancing:AddTags
			elasticloadbalancing:ApplySecurityGroupsToLoadBalancer elasticloadbalancing:AttachLoadBalancerToSubnets
			elasticloadbalancing:ConfigureHealthCheck elasticloadbalancing:CreateListener elasticloadbalancing:CreateLoadBalancer
			elasticloadbalancing:CreateLoadBalancerListeners elasticloadbalancing:CreateTargetGroup
			elasticloadbalancing:DeleteLoadBalancer elasticloadbalancing:DeregisterInstancesFromLoadBalancer
			elasticloadbalancing:DeregisterTargets elasticloadbalancing:DescribeInstanceHealth
			elasticloadbalancing:DescribeListeners elasticloadbalancing:DescribeLoadBalancerAttributes
			elasticloadbalancing:DescribeLoadBalancers elasticloadbalancing:DescribeTags
			elasticloadbalancing:DescribeTargetGroupAttributes elasticloadbalancing:DescribeTargetHealth
			elasticloadbalancing:ModifyLoadBalancerAttributes elasticloadbalancing:ModifyTargetGroup
			elasticloadbalancing:ModifyTargetGroupAttributes elasticloadbalancing:RegisterInstancesWithLoadBalancer
			elasticloadbalancing:RegisterTargets elasticloadbalancing:SetLoadBalancerPoliciesOfListener
			elasticloadbalancing:SetSecurityGroups iam:GetInstanceProfile iam:GetRole iam:GetRolePolicy iam:GetUser
			iam:ListInstanceProfilesForRole iam:ListRoles iam:ListUsers iam:PassRole iam:TagInstanceProfile iam:TagRole
			route53:ChangeResourceRecordSets route53:ChangeTagsForResource route53:GetChange route53:GetHostedZone
			route53:ListHostedZones route53:ListHostedZonesByName route53:ListResourceRecordSets route53:ListTagsForResource
			route53:UpdateHostedZoneComment s3:CreateBucket s3:GetAccelerateConfiguration s3:GetBucketAcl s3:GetBucketCors
			s3:GetBucketLocation s3:GetBucketLogging s3:GetBucketObjectLockConfiguration s3:GetBucketPolicy
			s3:GetBucketRequestPayment s3:GetBucketTagging s3:GetBucketVersioning s3:GetBucketWebsite s3:GetEncryptionConfiguration
			s3:GetLifecycleConfiguration s3:GetReplicationConfiguration s3:ListBucket s3:PutBucketAcl s3:PutBucketPolicy
			s3:PutBucketTagging s3:PutEncryptionConfiguration s3:GetObject s3:GetObjectAcl s3:GetObjectTagging s3:GetObjectVersion
			s3:PutObject s3:PutObjectAcl s3:PutObjectTagging`},
		{name: "delete-base", onlyToDestroy: true, when: all(destroyable), actions: `
			ec2:DeleteNetworkInterface ec2:DeletePlacementGroup ec2:DeleteTags ec2:DeleteVolume
			elasticloadbalancing:DeleteTargetGroup elasticloadbalancing:DescribeTargetGroups iam:DeleteAccessKey iam:DeleteUser
			iam:ListAttachedRolePolicies iam:ListInstanceProfiles iam:ListRolePolicies iam:ListUserPolicies s3:DeleteBucket
			s3:DeleteObject s3:ListBucketVersions tag:GetResources`},
		{name: "create-networking", when: all(createsVPC), actions: `
			ec2:AllocateAddress ec2:AssociateDhcpOptions ec2:AssociateAddress ec2:AssociateRouteTable ec2:AttachInternetGateway
			ec2:CreateDhcpOptions ec2:CreateInternetGateway ec2:CreateNatGateway ec2:CreateRoute ec2:CreateRouteTable
			ec2:CreateSubnet ec2:CreateVpc ec2:CreateVpcEndpoint ec2:ModifySubnetAttribute ec2:ModifyVpcAttribute ec2:ReplaceRoute`},
		{name: "create-dualstack-networking", when: all(isDualStack, createsVPC), actions: `
			ec2:DescribeEgressOnlyInternetGateways ec2:CreateEgressOnlyInternetGateway`},
		{name: "delete-networking", onlyToDestroy: true, when: all(createsVPC, destroyable), actions: `
			ec2:DeleteDhcpOptions ec2:DeleteInternetGateway ec2:DeleteNatGateway ec2:DeleteRoute ec2:DeleteRouteTable
			ec2:DeleteSubnet ec2:DeleteVpc ec2:DeleteVpcEndpoints ec2:DetachInternetGateway ec2:DisassociateRouteTable
			ec2:ReleaseAddress ec2:ReplaceRouteTableAssociation`},
		{name: "delete-dualstack-networking", onlyToDestroy: true, when: all(isDualStack, createsVPC, destroyable), actions: `
			ec2:DeleteEgressOnlyInternetGateway`},
		{name: "delete-shared-networking", onlyToDestroy: true, when: all(usesExistingSubnets, destroyable), actions: `
			tag:UntagResources`},
		{name: "create-instance-role", when: all(createsRole), actions: `
			iam:CreateRole iam:DeleteRole iam:DeleteRolePolicy iam:PutRolePolicy`},
		{name: "delete-shared-instance-role", onlyToDestroy: true, when: all(usesExistingRole), actions: `
			iam:UntagRole`},
		{name: "create-instance-profile", when: all(createsProfile), actions: `
			iam:AddRoleToInstanceProfile iam:CreateInstanceProfile iam:DeleteInstanceProfile iam:RemoveRoleFromInstanceProfile`},
		{name: "delete-shared-instance-profile", onlyToDestroy: true, when: all(usesExistingProfile), actions: `
			iam:UntagInstanceProfile tag:UntagResources`},
		{name: "create-hosted-zone", when: all(createsHostedZone), actions: `
			route53:CreateHostedZone`},
		{name: "delete-hosted-zone", onlyToDestroy: true, when: all(createsHostedZone, destroyable), actions: `
			route53:DeleteHostedZone`},
		{name: "kms-encryption-keys", when: all(usesKMSKey), actions: `
			kms:Decrypt kms:Encrypt kms:GenerateDataKey kms:GenerateDataKeyWithoutPlainText kms:DescribeKey kms:RevokeGrant
			kms:CreateGrant kms:ListGrants`},
		{name: "public-ipv4-pool", when: all(usesIPv4Pool), actions: `
			ec2:AllocateAddress ec2:AssociateAddress ec2:DescribePublicIpv4Pools ec2:DisassociateAddress ec2:ReleaseAddress`},
		{name: "delete-ignition-objects", when: all(deletesIgnition), actions: `
			s3:DeleteBucket s3:DeleteObject`},
		{name: "permission-validate-instance-type", when: all(choosesInstanceType), actions: `
			ec2:DescribeInstanceTypes`},
		{name: "permission-assume-role", when: all(usesHostedZoneRole), actions: `
			sts:AssumeRole`},
		{name: "permission-create-carrier-gateway", when: all(usesWavelengthZone), actions: `
			ec2:DescribeCarrierGateways ec2:CreateCarrierGateway ec2:DeleteCarrierGateway`},
		{name: "permission-dedicated-hosts", when: all(usesDedicatedHosts), actions: `
			ec2:DescribeHosts`},
	}
}
