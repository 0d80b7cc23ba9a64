# Merge this into the installer's file under ci-operator/config/ in openshift/release. The job needs no cluster profile.
# That file already defines the releases "initial" (the branch without the pull request) and "latest".
base_images:
  # Change this to the location where you publish the image built from scripts/prow/Containerfile.
  manifestlint-release:
    namespace: ci
    name: manifestlint
    tag: latest
images:
  items:
  # The installer image built from the pull request, plus manifestlint, its data files and the pull request's config file.
  - from: installer
    to: manifestlint
    # Keep this image from being promoted with the installer's images.
    optional: true
    inputs:
      src:
        as: [checkout]
      manifestlint-release:
        paths:
        - source_path: /usr/bin/manifestlint
          destination_dir: .
        - source_path: /usr/share/manifestlint
          destination_dir: share
    dockerfile_literal: |
      FROM checkout AS source
      RUN mkdir /tmp/config && if [ -e .manifestlint.yaml ]; then cp .manifestlint.yaml /tmp/config/; fi
      FROM installer
      COPY --from=source /tmp/config /checkout
      WORKDIR /checkout
      COPY manifestlint /usr/bin/manifestlint
      COPY share /usr/share
tests:
- as: manifestlint-rehearse
  skip_if_only_changed: ^docs/|\.md$
  steps:
    test:
    - ref: manifestlint-rehearse
