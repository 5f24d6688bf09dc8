"""The routes for friends, blocks and vacations."""

from ninja import Router

from games.players.api import blocks, friends, vacation

router = Router()
router.add_router("", friends.router)
router.add_router("", blocks.router)
router.add_router("", vacation.router)
