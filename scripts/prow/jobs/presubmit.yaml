# To merge into the installer's file of ci-operator/config/. It needs no cluster profile.
# That file already has the releases "initial", which is the branch before the pull request, and "latest".
base_images:
  # Wherever you publish the image built from scripts/prow/Containerfile.
  manifestlint-release:
    namespace: ci
    name: manifestlint
    tag: latest
images:
  items:
  # The pull request's own installer, with the binary and its data on top.
  - from: installer
    to: manifestlint
    # Otherwise it would be promoted with the installer's own images.
    optional: true
    inputs:
      manifestlint-release:
        paths:
        - source_path: /usr/bin/manifestlint
          destination_dir: .
        - source_path: /usr/share/manifestlint
          destination_dir: share
    dockerfile_literal: |
      FROM installer
      COPY manifestlint /usr/bin/manifestlint
      COPY share /usr/share
tests:
- as: manifestlint-rehearse
  skip_if_only_changed: ^docs/|\.md$
  steps:
    test:
    - ref: manifestlint-rehearse
