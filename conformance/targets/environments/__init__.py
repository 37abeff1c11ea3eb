"""The cached environments behind `version=`. docs/releases.md describes them."""
