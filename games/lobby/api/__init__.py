"""The routes for tables, lists of matches, invitations and the queue."""

from ninja import Router

from games.lobby.api import invitations, listings, queue, tables

router = Router()
router.add_router("", tables.router)
router.add_router("", listings.router)
router.add_router("", invitations.router)
router.add_router("", queue.router)
