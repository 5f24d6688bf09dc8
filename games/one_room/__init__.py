"""Playing in one room: a big screen, companions who share a device, and the local network."""
