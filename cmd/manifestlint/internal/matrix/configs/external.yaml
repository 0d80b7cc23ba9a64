plain:
  platform: {external: {platformName: example}}
overlays:
  own-cloud-controller: {platform: {external: {cloudControllerManager: External}}}
  proxy: {}
