"""Looking back: the replay viewer, the archive, uploaded records and playing on."""
