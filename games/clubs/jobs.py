from games.clubs import members

TIDYING = [members.find_owners]
