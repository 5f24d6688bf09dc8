"""The routes for the inbox and for push."""

from ninja import Router

from games.notifications.api import inbox, push

router = Router()
router.add_router("", inbox.router)
router.add_router("", push.router)
