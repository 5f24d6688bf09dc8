"""The arithmetic of ranked play, as pure values: skill, seasons, luck and pairing."""
