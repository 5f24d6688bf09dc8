from games.replays import uploads

TIDYING = [uploads.forget_expired]
