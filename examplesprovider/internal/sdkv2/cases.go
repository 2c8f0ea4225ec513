package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// caseResources are those of a release that the guide's case studies and failures use.
func caseResources(_ int) map[string]*schema.Resource {
	return map[string]*schema.Resource{
		"sdkv2_database": databaseResource(),

		"sdkv2_host":               hostResource(),
		"sdkv2_host_echo":          echoHostResource(),
		"sdkv2_host_plain":         plainHostResource(),
		"sdkv2_host_plain_echo":    plainEchoHostResource(),
		"sdkv2_host_suppress":      suppressHostResource(),
		"sdkv2_host_suppress_echo": suppressEchoHostResource(),

		"sdkv2_mirror":         mirrorResource(),
		"sdkv2_mirror_counted": countedMirrorResource(),
		"sdkv2_mirror_raw":     rawMirrorResource(),
		"sdkv2_mirror_setnew":  setNewMirrorResource(),
		"sdkv2_mirror_subkey":  subkeyMirrorResource(),

		"sdkv2_queue":         queueResource(),
		"sdkv2_queue_default": defaultQueueResource(),

		"sdkv2_volume":              volumeResource(),
		"sdkv2_volume_absent":       absentVolumeResource(),
		"sdkv2_volume_inconsistent": inconsistentVolumeResource(),
		"sdkv2_volume_optimistic":   optimisticVolumeResource(),
		"sdkv2_volume_patient":      patientVolumeResource(),
		"sdkv2_volume_stale":        staleVolumeResource(),
	}
}
