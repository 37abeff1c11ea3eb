"""OpenVINO IR: reading it, and running it on a feed."""
