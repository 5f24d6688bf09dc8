"""How players come to sit together: open tables, invitations and the ranked queue."""
