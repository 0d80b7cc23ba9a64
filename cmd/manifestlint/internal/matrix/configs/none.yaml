plain:
  platform: {none: {}}
overlays: {dual-stack: {}, mirrors: {}, one-node: {}, two-nodes: {}}
