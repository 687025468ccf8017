"""One module for each official client. Each imports its SDK, so each is imported on first use."""
