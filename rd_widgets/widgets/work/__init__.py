"""My work: whose work this is, and saving, downloading and restoring it."""
