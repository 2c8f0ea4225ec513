package demo

import "github.com/hashicorp/terraform-plugin-framework/resource"

// caseResources are those of a release that the guide's case studies and failures use.
func caseResources(release int) []func() resource.Resource {
	return []func() resource.Resource{
		construct[clusterResource],
		construct[orphanClusterResource],
		construct[supervisedClusterResource],

		construct[databaseResource],
		construct[guardedDatabaseResource],
		construct[noDeadlineDatabaseResource],
		construct[privateDatabaseResource],

		construct[deploymentResource],
		construct[eagerDeploymentResource],

		func() resource.Resource { return newChainedDiskResource(release) },

		construct[firewallResource],
		construct[indexedFirewallResource],
		construct[matchedFirewallResource],
		construct[setFirewallResource],

		construct[hostResource],
		construct[plainEchoHostResource],
		construct[plainHostResource],
		construct[semanticEchoHostResource],
		construct[semanticHostResource],

		construct[planLoginResource],

		construct[mirrorResource],

		cachedNotes(),

		construct[queueResource],
		construct[defaultQueueResource],
		construct[halfTrackedQueueResource],
		construct[keptQueueResource],
		construct[trackedQueueResource],

		construct[volumeResource],
		construct[conversionVolumeResource],
		construct[emptyListVolumeResource],
		construct[forgetfulVolumeResource],
		construct[hastyVolumeResource],
		construct[inconsistentVolumeResource],
		construct[invalidPlanVolumeResource],
		construct[onlineMoveVolumeResource],
		construct[partialReadVolumeResource],
		construct[promisedVolumeResource],
		construct[replacedVolumeResource],
		construct[strictVolumeResource],
		construct[unknownIDVolumeResource],
		construct[unknownVolumeResource],
		construct[validatedVolumeResource],
	}
}

// construct is the constructor of a resource whose zero value is ready for use.
func construct[T any, P interface {
	*T
	resource.Resource
}]() resource.Resource {
	return P(new(T))
}
